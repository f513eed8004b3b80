import {
  clip,
  failedRun,
  FLEET,
  fleetStream,
  itemId,
  MINUTE,
  plus,
  readResult,
  resultSchema,
  SET_UP_FAILED,
  type RunReport,
} from "@checkweigh/domain";
import { gitOf, messageOf } from "../engine";
import { send } from "../log/send";
import type { RunEnd } from "../ports/runners";
import type { SetUpChanges, Worktree } from "../ports/workspace";
import { briefOf } from "./brief";
import { reportLostCarry } from "./carry";
import type { Run } from "./context";
import { keepChange } from "./keep-change";
import { describeFailure, launchIn, runScripts } from "./scripts";
import { unmarkedConflictsOf } from "./store-change";
import { lookInSubmodules } from "./stranded";
import { folderNames } from "./worktree";

/** How long a usage limit is taken to last when the provider does not say. */
const DEFAULT_LIMIT = 5 * MINUTE;
const MAX_MESSAGE = 2000;

/** Checks out, sets up, runs the agent, keeps what it changed and runs the tests. Throws only before the agent starts. */
export async function conduct(run: Run): Promise<RunReport> {
  const { engine, runners, key, command, policy, signal } = run;
  const { role, base, mergeParent, runner, resume, cap } = command;
  const isWriting = role === "implement";
  const carry = command.carry && {
    ...command.carry,
    patch: await engine.store.getBlob(itemId(key), command.carry.patch),
  };
  const git = gitOf(engine, key.repo);
  const { name, sha } = run.onto;
  const origin = await git.origin({ name, sha });
  const branch = !isWriting && base === sha ? name : (run.branch ?? undefined);
  const start = { base, mergeParent, carry, origin, branch };
  let worktree: Worktree;
  try {
    worktree = await git.checkout(folderNames(key, run.index).agent, start);
  } catch (error) {
    const lost = carry && (await reportLostCarry(git, carry));
    if (lost) return lost;
    throw error;
  }
  const launch = launchIn(worktree, policy, signal, run.onEntry);
  const { unfetched } = worktree;
  for (const text of unfetched) run.onEntry({ at: engine.clock.now(), kind: "notice", text });
  const conflicts = unmarkedConflictsOf(command, worktree);

  let setUp: SetUpChanges = { tracked: [], made: [] };
  let setUpFailure: string | null = null;
  if (isWriting && policy.setup.length > 0) {
    setUpFailure = describeFailure(await runScripts(runners, policy.setup, launch, run.secrets));
    if (setUpFailure && (signal.aborted || !(await hasOwnWork(run))))
      return failedRun(signal.aborted ? "cancelled" : "error", SET_UP_FAILED + setUpFailure);
    setUp = await worktree.settle();
  }

  const inSubmodules = isWriting ? await lookInSubmodules(runners, worktree, launch) : [];
  if (isWriting) await worktree.remember(command.id);
  const end = await runners.run(runner, {
    ...launch,
    ...(isWriting && { services: policy.services }),
    role,
    issue: key.number,
    ...(await briefOf(run, { conflicts, setUpFailure, unfetched })),
    guidance: run.guidance,
    mcpServers: policy.mcpServers,
    resume,
    cap,
    readOnly: !isWriting,
    resultSchema: resultSchema(role),
  });
  try {
    const { refusedHosts } = end;
    const report = { ...(await reportOn(run, end)), ...(refusedHosts && { refusedHosts }) };
    return isWriting
      ? await keepChange(run, { start, worktree, launch, setUp, setUpFailure, inSubmodules }, report)
      : report;
  } catch (error) {
    // What ended the agent, such as a limit on its files, may be why its changes cannot be kept.
    const causes = [
      ...(end.status === "finished" ? [] : [clip(end.message, MAX_MESSAGE)]),
      messageOf(error),
      ...(isWriting ? ["None of that run's edits were kept."] : []),
    ];
    return { ...failedRun("error", causes.join("\n"), end.usage), ...(isWriting && { discarded: "own" }) };
  }
}

/** Whether the checkout holds more than its base, so that an agent may have broken set-up and can mend it. */
async function hasOwnWork({ engine, key, command, onto }: Run): Promise<boolean> {
  return command.carry !== null || (await gitOf(engine, key.repo).compare(onto.sha, command.base)).ahead > 0;
}

async function reportOn({ engine, command }: Run, end: RunEnd): Promise<RunReport> {
  const { usage, session } = end;
  if (end.status === "finished") {
    const read = readResult(command.role, end.result, end.text);
    if ("error" in read) return { ...failedRun("malformed", read.error, usage), session };
    return {
      outcome: "unchanged",
      failure: null,
      result: read.result,
      change: null,
      tests: [],
      usage,
      session,
    };
  }
  const message = clip(end.message, MAX_MESSAGE);
  if (end.status !== "usageLimit" && end.status !== "loginFailed") {
    return { ...failedRun(end.status === "cancelled" ? "cancelled" : "error", message, usage), session };
  }
  const until =
    end.status === "usageLimit" ? (end.resetsAt ?? plus(engine.clock.now(), DEFAULT_LIMIT)) : null;
  await send(engine, fleetStream, FLEET, { type: "pauseRunner", runner: command.runner, message, until });
  return { ...failedRun("unavailable", message, usage), session };
}
