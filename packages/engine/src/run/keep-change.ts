import { failedRun, resultOf, type RunReport } from "@checkweigh/domain";
import { messageOf } from "../engine";
import type { Capture } from "../ports/workspace";
import type { Checkout, Run } from "./context";
import { testFreshClone, type Tested } from "./fresh-clone";
import { failuresIn, runScripts } from "./scripts";
import { maskOf, secretsAddedBy } from "./secrets";
import { storeChange } from "./store-change";
import { captureChange, type Captured } from "./stranded";

/** Formats, tests and stores what an implementing run changed. What a failed run left is kept too, for the next to build on. */
export async function keepChange(run: Run, prepared: Checkout, given: RunReport): Promise<RunReport> {
  const { engine, secrets } = run;
  const { start, worktree } = prepared;
  const mergeParent = await worktree.mergeParent();
  const checkout = { ...prepared, start: { ...start, mergeParent } };
  const captured = await captureChange(run, checkout);
  for (const folder of captured.capture.leftOut.repositories) {
    const text = `${folder} is left out of the change: it is a repository of its own, and no submodule.`;
    run.onEntry({ at: engine.clock.now(), kind: "notice", text: maskOf(secrets).text(text) });
  }
  const { capture, report } = await judge(run, checkout, captured, given);
  const leaked = secretsAddedBy(capture, secrets);
  if (leaked.length > 0) {
    const message = `Its changes held the secret ${leaked.join(", ")}, so they were discarded.`;
    return { ...failedRun("error", message, report.usage), discarded: "own" };
  }
  return { ...report, change: await storeChange(run, worktree, capture, mergeParent) };
}

async function judge(
  run: Run,
  checkout: Checkout,
  { capture: captured, stranded }: Captured,
  report: RunReport,
): Promise<{ capture: Capture; report: RunReport }> {
  if (report.failure || secretsAddedBy(captured, run.secrets).length > 0)
    return { capture: captured, report };
  if (resultOf("implement", report)?.question)
    return { capture: captured, report: { ...report, outcome: "question" } };
  try {
    const { capture, tests } = stranded
      ? { capture: captured, tests: [stranded] }
      : await formatAndTest(run, checkout, captured);
    if (run.signal.aborted)
      return { capture, report: failedRun("cancelled", "It was cancelled during the tests.", report.usage) };
    const outcome = capture.tree === checkout.worktree.tree ? "unchanged" : "changed";
    return { capture, report: { ...report, tests, outcome } };
  } catch (error) {
    const message = `Its changes could not be tested: ${messageOf(error)}`;
    return { capture: captured, report: failedRun("error", message, report.usage) };
  }
}

/** A formatter that fails counts as a failed test. None runs on conflict markers, which it could disguise. */
async function formatAndTest(run: Run, checkout: Checkout, captured: Capture): Promise<Tested> {
  const { runners, policy } = run;
  const { worktree, launch } = checkout;
  if (captured.leftOut.refusals.length > 0) {
    const output = [...captured.leftOut.refusals, "Those files were left out. Write them again."].join("\n");
    const text = maskOf(run.secrets).text(output);
    return { capture: captured, tests: [{ command: "git add -A", passed: false, output: text }] };
  }
  if (captured.diff.conflictMarkers.length > 0) return { capture: captured, tests: [] };
  if (policy.format.length === 0 || captured.patch.length === 0)
    return testFreshClone(run, checkout, captured);

  await worktree.stage();
  const failures = failuresIn(await runScripts(runners, policy.format, launch));
  const capture = await worktree.capture();
  return failures.length > 0 ? { capture, tests: failures } : testFreshClone(run, checkout, capture);
}
