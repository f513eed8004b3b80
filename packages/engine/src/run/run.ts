import {
  budgetId,
  budgetStream,
  defaultBaseOf,
  failedRun,
  itemStream,
  kindOf,
  type Base,
  type ItemState,
  type RunReport,
  type Snapshot,
  type Step,
} from "@checkweigh/domain";
import { gitOf, messageOf, type Engine } from "../engine";
import { loadInput } from "../log/inputs";
import { send, sendToItem } from "../log/send";
import { policyOf } from "../observe/observe";
import { MissingProgram } from "../ports/failures";
import type { Runners } from "../ports/runners";
import { pauseFor } from "../repo/pause";
import type { Baselines } from "./baseline";
import { conduct } from "./conduct";
import { endRun, type RunCommand } from "./end";
import { readGuidance } from "./guidance";
import { untilStored } from "./persist";
import { masking } from "./secrets";
import { Transcript } from "./transcript";
import { startUnlessVetoed } from "./vetoed";

interface RunHost {
  engine: Engine;
  runners: Runners;
  baselines: Baselines;
  signal: AbortSignal;
}

/** One attempt at one run. If it leaves no report, the step records it as lost and the planner decides on another. */
export async function runAgent(host: RunHost, item: string, stepId: string, index: number): Promise<void> {
  const { engine } = host;
  const started = await startUnlessVetoed(host, item, stepId, index);
  const command = started?.step.plan.commands[index];
  if (!started || command?.kind !== "agent.run") return;
  const { state, runners } = started;

  const transcript = new Transcript(engine, item, command.id);
  const report = await begin(
    { ...host, runners },
    item,
    state,
    started.step,
    index,
    command,
    transcript,
  ).catch(async (error: unknown) => {
    if (error instanceof MissingProgram) await pauseFor(engine, state.key.repo, error);
    return failedRun("unavailable", messageOf(error));
  });
  await transcript.flush();
  await untilStored(host, () => endRun(engine, state, index, command, report));

  const { step } = (await engine.store.load(itemStream, item)).state;
  if (step?.id === stepId && step.progress.every(({ endedAt }) => endedAt)) {
    await sendToItem(engine, item, { type: "markExecuted", step: stepId, fence: step.fence });
  }
}

async function begin(
  host: RunHost,
  item: string,
  state: ItemState,
  step: Step,
  index: number,
  command: RunCommand,
  transcript: Transcript,
): Promise<RunReport> {
  const { engine, baselines, signal } = host;
  const { repo } = state.key;
  const snapshot: Snapshot & { base?: Base | null } = (await loadInput(engine, item, step)).snapshot;
  const { repository } = snapshot;
  const policy = policyOf(repository);

  const secrets = policy.setup.length > 0 ? await engine.store.secrets(repo) : {};
  const shared = {
    runners: masking(host.runners, secrets),
    policy,
    secrets,
    signal,
    onEntry: transcript.add,
  };

  const obstacle = await baselines.check({ ...shared, repo, repository });
  if (obstacle) return failedRun("unavailable", obstacle);
  const day = budgetId(repo, step.progress[index]?.startedAt ?? engine.clock.now());
  const { refusal } = await send(engine, budgetStream, day, {
    type: "reserve",
    run: command.id,
    cap: command.cap,
    limit: policy.budget.day,
  });
  if (refusal) return failedRun("unavailable", refusal.message);
  const tell = (text: string): void => transcript.add({ at: engine.clock.now(), kind: "notice", text });
  return conduct({
    ...shared,
    engine,
    key: state.key,
    index,
    command,
    guidance: await readGuidance(gitOf(engine, repo), defaultBaseOf(repository).sha, tell),
    onto: snapshot.base ?? defaultBaseOf(repository),
    branch: kindOf(state.key).summarise(state).branch,
    ...(command.withholdsSecrets && { secrets: {} }),
  });
}
