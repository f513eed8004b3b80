import {
  clip,
  failedRun,
  FLEET,
  fleetStream,
  itemId,
  MINUTE,
  plus,
  readResult,
  resultOf,
  resultSchema,
  withCheckoutNews,
  type ItemKey,
  type Policy,
  type RunReport,
  type ScriptResult,
  type TranscriptEntry,
} from "@checkweigh/domain";
import { gitOf, messageOf, type Engine } from "../engine";
import { send } from "../log/send";
import type { Launch, RunEnd, Runners } from "../ports/runners";
import type { Worktree } from "../ports/workspace";
import type { RunCommand } from "./end";
import { untilStored } from "./persist";
import { describeFailure, launchIn, runScripts } from "./scripts";
import { secretsAddedBy } from "./secrets";
import { worktreeName } from "./worktree";

interface Run {
  engine: Engine;
  runners: Runners;
  signal: AbortSignal;
  key: ItemKey;
  index: number;
  command: RunCommand;
  policy: Policy;
  defaultSha: string;
  secrets: Record<string, string>;
  onEntry(entry: TranscriptEntry): void;
}

interface Checkout {
  worktree: Worktree;
  launch: Launch;
  /** Those with no marker, this checkout's and any that earlier runs left. */
  conflicts: string[];
  setUpFailure: string | null;
}

/** How long a usage limit is taken to last when the provider does not say. */
const DEFAULT_LIMIT = 5 * MINUTE;

/** Checks out, sets up, runs the agent, keeps what it changed and runs the tests. Throws only before the agent starts. */
export async function conduct(run: Run): Promise<RunReport> {
  const { engine, runners, key, command, policy, signal } = run;
  const { role, base, mergeParent, runner, prompt, resume, cap } = command;
  const isWriting = role === "implement";
  const carry = command.carry && {
    ...command.carry,
    patch: await engine.store.getBlob(itemId(key), command.carry.patch),
  };
  const worktree = await gitOf(engine, key.repo).checkout(worktreeName(key, run.index), {
    base,
    mergeParent,
    carry,
  });
  const launch = launchIn(worktree, policy, signal, run.onEntry);
  const conflicts = [
    ...new Set([...(command.carry?.untouchedConflicts ?? []), ...worktree.unmarkedConflicts]),
  ];

  let setUpFailure: string | null = null;
  if (isWriting && policy.setup.length > 0) {
    setUpFailure = describeFailure(await runScripts(runners, policy.setup, launch, run.secrets));
    if (setUpFailure && (signal.aborted || !(await hasOwnWork(run))))
      return failedRun(signal.aborted ? "cancelled" : "error", `Set-up ${setUpFailure}`);
    await worktree.settle();
  }

  const end = await runners.run(runner, {
    ...launch,
    role,
    issue: key.number,
    prompt: withCheckoutNews(prompt, { conflicts, setUpFailure }),
    resume,
    cap,
    readOnly: !isWriting,
    resultSchema: resultSchema(role),
  });
  try {
    const report = await reportOn(run, end);
    return isWriting ? await withChanges(run, { worktree, launch, conflicts, setUpFailure }, report) : report;
  } catch (error) {
    return failedRun("error", messageOf(error), end.usage);
  }
}

/** Whether the checkout holds more than the default branch, so that an agent may have broken set-up and can mend it. */
async function hasOwnWork({ engine, key, command, defaultSha }: Run): Promise<boolean> {
  return (
    command.carry !== null || (await gitOf(engine, key.repo).compare(defaultSha, command.base)).ahead > 0
  );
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
  const message = clip(end.message, 2000);
  if (end.status !== "usageLimit" && end.status !== "loginFailed") {
    return { ...failedRun(end.status === "cancelled" ? "cancelled" : "error", message, usage), session };
  }
  const until =
    end.status === "usageLimit" ? (end.resetsAt ?? plus(engine.clock.now(), DEFAULT_LIMIT)) : null;
  await send(engine, fleetStream, FLEET, { type: "pauseRunner", runner: command.runner, message, until });
  return { ...failedRun("unavailable", message, usage), session };
}

/** What a failed run left is kept too, for the next to build on. It is captured before the tests can add to it. */
async function withChanges(run: Run, checkout: Checkout, report: RunReport): Promise<RunReport> {
  const { engine, key, signal } = run;
  const { worktree, conflicts } = checkout;
  const { patch, tree, diff, changedSinceCheckout } = await worktree.capture();
  const leaked = secretsAddedBy(patch, run.secrets);
  if (leaked.length > 0) {
    const message = `Its changes held the secret ${leaked.join(", ")}, so they were discarded.`;
    return failedRun("error", message, report.usage);
  }
  const stored = await untilStored(run, () => engine.store.putBlob(itemId(key), patch));
  const change = {
    patch: stored,
    tree,
    isEmpty: patch.length === 0,
    conflictMarkers: diff.conflictMarkers,
    untouchedConflicts: conflicts.filter((path) => !changedSinceCheckout.includes(path)),
  };
  if (report.failure) return { ...report, change };
  if (resultOf("implement", report)?.question) return { ...report, change, outcome: "question" };

  const tests = change.conflictMarkers.length > 0 ? [] : await runTests(run, checkout);
  if (signal.aborted)
    return { ...failedRun("cancelled", "It was cancelled during the tests.", report.usage), change };
  return { ...report, change, tests, outcome: changedSinceCheckout.length > 0 ? "changed" : "unchanged" };
}

/** Set-up that failed before the agent ran gets another try, and failing again counts as a failed test. */
async function runTests(
  { runners, policy, secrets }: Run,
  { launch, setUpFailure }: Checkout,
): Promise<ScriptResult[]> {
  const setUp = setUpFailure ? await runScripts(runners, policy.setup, launch, secrets) : [];
  const failed = setUp.filter(({ passed }) => !passed);
  return failed.length > 0 ? failed : runScripts(runners, policy.tests, launch);
}
