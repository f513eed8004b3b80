import type { CheckRun, CommitChecks } from "../state/records";
import { found } from "../state/refusal";
import { latestRuns, suiteState, type SuiteState } from "./results";

/** Each workflow run of a commit, as if it were the only one there: first its CI, then those that were dispatched. */
export function workflowsOf(checks: CommitChecks): CommitChecks[] {
  const dispatched = (checks.dispatched ?? []).map((workflowRun) => ({
    ...checks,
    suiteId: workflowRun.id,
    workflowRun,
    runs: checks.runs.filter(({ job }) => job?.runId === workflowRun.id),
  }));
  const own = checks.runs.filter((run) => !dispatched.some(({ runs }) => runs.includes(run)));
  return [...(own.length > 0 ? [{ ...checks, runs: own }] : []), ...dispatched];
}

export function workflowOf(checks: CommitChecks, run: CheckRun): CommitChecks {
  return found(workflowsOf(checks).find(({ runs }) => runs.includes(run)));
}

export function isDispatched({ workflowRun, dispatched = [] }: CommitChecks): boolean {
  return dispatched.some(({ id }) => id === workflowRun?.id);
}

export function latestJobs(checks: CommitChecks): CheckRun[] {
  return latestRuns({
    ...checks,
    runs: checks.runs.filter(({ job }) => job && job.runId === checks.workflowRun?.id),
  });
}

/** A run is queued until its first job starts. */
export function workflowState(checks: CommitChecks): SuiteState {
  const jobs = latestJobs(checks);
  if (jobs.length > 0 || !checks.workflowRun) return suiteState(jobs);
  return checks.workflowRun.isCancelled
    ? { status: "completed", conclusion: "cancelled" }
    : { status: "queued", conclusion: null };
}

/** Check runs from outside Actions share the suite of the commit's CI. */
export function checkSuiteState(checks: CommitChecks): SuiteState {
  return checks.runs.length > 0 ? suiteState(latestRuns(checks)) : workflowState(checks);
}
