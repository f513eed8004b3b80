import type { CheckRun, CommitChecks, CommitStatus } from "../state/records";
import type { Scope } from "../state/scope";

export type Verdict = "success" | "failure" | "pending";

export interface SuiteState {
  status: CheckRun["status"];
  conclusion: Verdict | "cancelled" | null;
}

export function checksKey(repoId: number, sha: string): string {
  return `${repoId}:${sha}`;
}

export function checksOf({ db }: Scope, repoId: number, sha: string): CommitChecks {
  return db.checks.get(checksKey(repoId, sha)) ?? { repoId, sha, suiteId: 0, runs: [], statuses: [] };
}

/** A dispatched workflow run has a suite of its own, so its job stands beside another run's of the same name. */
export function latestRuns({ runs, dispatched = [] }: CommitChecks): CheckRun[] {
  const suiteOf = ({ job }: CheckRun): number | undefined =>
    dispatched.find(({ id }) => id === job?.runId)?.id;
  return [...new Map(runs.map((run) => [`${suiteOf(run)} ${run.name}`, run])).values()];
}

export function latestStatuses({ statuses }: CommitChecks): CommitStatus[] {
  return [...new Map(statuses.map((status) => [status.context.toLowerCase(), status])).values()];
}

export function runVerdict({ conclusion }: CheckRun): Verdict {
  if (!conclusion) return "pending";
  return ["success", "neutral", "skipped"].includes(conclusion) ? "success" : "failure";
}

export function statusVerdict({ state }: CommitStatus): Verdict {
  return state === "error" ? "failure" : state;
}

export function worstOf(verdicts: Verdict[]): Verdict | null {
  return (["failure", "pending", "success"] as const).find((verdict) => verdicts.includes(verdict)) ?? null;
}

export function rollupState(scope: Scope, repoId: number, sha: string): Verdict | null {
  const checks = checksOf(scope, repoId, sha);
  return worstOf([...latestRuns(checks).map(runVerdict), ...latestStatuses(checks).map(statusVerdict)]);
}

/** A check run and a status of the same name must both pass. Null if neither has reported. */
export function verdictOf(scope: Scope, repoId: number, sha: string, name: string): Verdict | null {
  const checks = checksOf(scope, repoId, sha);
  return worstOf([
    ...latestRuns(checks)
      .filter((run) => run.name === name)
      .map(runVerdict),
    ...latestStatuses(checks)
      .filter((status) => status.context === name)
      .map(statusVerdict),
  ]);
}

export function unmetChecks(scope: Scope, repoId: number, sha: string, required: string[]): string[] {
  return required.flatMap((name) => {
    const verdict = verdictOf(scope, repoId, sha, name);
    if (verdict === "success") return [];
    return `Required status check "${name}" is ${verdict ? { failure: "failing", pending: "in progress" }[verdict] : "expected"}.`;
  });
}

/** The state of a workflow run or a check suite, from its latest runs. */
export function suiteState(runs: CheckRun[]): SuiteState {
  if (runs.some((run) => run.status !== "completed")) return { status: "in_progress", conclusion: null };
  const deciding = runs.filter(({ job }) => !job?.continuesOnError);
  return { status: "completed", conclusion: worstOf(deciding.map(runVerdict)) ?? "success" };
}
