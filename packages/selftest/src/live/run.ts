import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "@checkweigh/domain";
import { messageOf, Unavailable, type Engine } from "@checkweigh/engine";
import { BRANCH_COMMANDS } from "../commands/branches";
import { arrangeCommand, COMMAND_CASES } from "../commands/commands";
import { setStage, type ForgeKind } from "../commands/stage";
import { CASES } from "../contract/contract";
import { prepare, type Given } from "../given";
import { filed, MARK } from "../marks";
import { whySkipped, type Need } from "../needs";
import type { Scratch } from "../scratch";
import { cleanUp } from "./clean-up";
import { takeIssueToMerge, type Stack } from "./journey";
import { paced } from "./paced";
import { scratchAt, type Target } from "./target";

export interface Result {
  group: "contract" | "command" | "issue";
  name: string;
  status: "passed" | "failed" | "skipped";
  /** Why it failed or was skipped. */
  reason: string | null;
}

export interface Run extends Stack {
  engine: Engine;
  /** `owner/name`, which `whyRefused` has accepted. */
  repo: string;
  /** `cases` skips the cases that are left, and `cleanUp` gives up on the clean-up too. */
  stops: Record<"cases" | "cleanUp", AbortSignal>;
  onResult(result: Result): void;
  onNotice(text: string): void;
}

interface Trial extends Pick<Result, "group" | "name"> {
  needs?: Need[];
  run(): Promise<void>;
}

/** Runs every case, one at a time, and cleans up whatever has happened. */
export async function runSelftest(run: Run): Promise<{ results: Result[]; notRemoved: string[] }> {
  const target = targetOf(run, run.stops.cases);
  const { capabilities } = await target.forge.repo(run.repo).readRepository();
  const scratch = await scratchAt(target);
  const results: Result[] = [];
  for (const trial of trialsOf(run, scratch)) {
    const skipped = whySkipped(trial.needs, scratch, capabilities);
    const verdict = skipped ? { status: "skipped" as const, reason: skipped } : await attempt(trial, run);
    const result = { group: trial.group, name: trial.name, ...verdict };
    results.push(result);
    if (!run.stops.cases.aborted) run.onResult(result);
  }

  run.onNotice("Cleaning up.");
  const cleaning = targetOf(run, run.stops.cleanUp);
  // An issue that was filed just before a stop may not be listed yet.
  if (run.stops.cases.aborted) await untilListed(cleaning);
  return { results, notRemoved: await cleanUp(cleaning) };
}

async function untilListed({ lagMs, signal }: Target): Promise<void> {
  await sleep(Math.min(lagMs ?? 0, 3 * SECOND), null, { signal }).catch(() => null);
}

function targetOf({ engine, repo: name, onNotice }: Run, signal: AbortSignal): Target {
  const onWait = (until: string) => onNotice(`Keeping within the forge's limits: waiting until ${until}.`);
  const lagMs = engine.settings.CHECKWEIGH_LAG_SECONDS * SECOND;
  return { forge: paced(engine, { signal, onWait }), workspace: engine.workspace, name, lagMs, signal };
}

async function attempt(trial: Trial, { stops }: Run): Promise<Pick<Result, "status" | "reason">> {
  try {
    stops.cases.throwIfAborted();
    await trial.run();
    return { status: "passed", reason: null };
  } catch (error) {
    if (stops.cases.aborted) return { status: "skipped", reason: "The run was stopped." };
    return { status: "failed", reason: messageOf(error) };
  }
}

function trialsOf(run: Run, scratch: Scratch): Trial[] {
  const engine = { ...run.engine, forge: scratch.forge };
  let shared: Given | undefined;

  async function givenFor(kind: ForgeKind): Promise<Given> {
    if (!(kind in BRANCH_COMMANDS)) return prepare(scratch);
    shared ??= await prepare(scratch);
    const name = `${shared.issue}-${kind}`;
    return { ...shared, branch: filed(name), file: filed(`${name}.txt`) };
  }

  async function tryCommand(kind: ForgeKind): Promise<void> {
    const values = { label: MARK, text: `Try ${kind}`, status: "Done" as const };
    const { execute, verify } = await arrangeCommand(
      kind,
      await setStage(engine, await givenFor(kind), values),
    );
    try {
      await execute();
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      // As the loop does after an unknown result: look, and send again only if the write has not arrived.
      await verify().catch(execute);
    }
    await verify();
  }

  return [
    ...CASES.map((one): Trial => ({
      ...one,
      group: "contract",
      run: async () => one.run(await prepare(scratch)),
    })),
    ...Object.entries(COMMAND_CASES).map(([name, { needs }]): Trial => ({
      group: "command",
      name,
      needs,
      run: () => tryCommand(name as ForgeKind),
    })),
    {
      group: "issue",
      name: "goes from its label to a merge, with a scripted agent",
      run: () => takeIssueToMerge(scratch, run),
    },
  ];
}
