import type { CheckRun, CiRequest, CommitChecks } from "../state/records";
import { found, Refusal } from "../state/refusal";
import { timestamp, type Scope } from "../state/scope";
import { addJob } from "./dispatch";
import { addRun, announceWorkflowRun, editChecks } from "./reporting";
import { checksKey, checksOf, runVerdict } from "./results";
import { isDispatched, latestJobs } from "./workflows";

/** A commit is checked once, on the first branch where it appears. */
export function requestCi(scope: Scope, repoId: number, sha: string, branch: string): void {
  if (checksOf(scope, repoId, sha).workflowRun || scope.db.ciRequests.get(checksKey(repoId, sha))) return;
  submit(scope, { repoId, sha, branch, actor: scope.actor, attempt: 1 });
}

export function rerun(scope: Scope, checks: CommitChecks, jobs: CheckRun[]): void {
  const { branch, attempt } = found(checks.workflowRun);
  if (latestJobs(checks).some((job) => runVerdict(job) === "pending"))
    throw new Refusal(403, "This workflow is already running");
  if (jobs.length === 0) throw new Refusal(403, "This workflow run cannot be retried");
  const only = jobs.map((job) => job.name);
  if (isDispatched(checks)) return only.forEach((name) => addJob(scope, checks, name, { status: "queued" }));
  const request = {
    repoId: checks.repoId,
    sha: checks.sha,
    branch,
    actor: scope.actor,
    attempt: attempt + 1,
    only,
  };
  submit(scope, request);
  openJobs(scope, request, only);
}

/** Shows the jobs of an attempt as running. Those that it already has, as after a restart, are kept. */
export function openJobs(
  scope: Scope,
  { repoId, sha, branch, actor, attempt }: CiRequest,
  names: string[],
): CheckRun[] {
  const checks = editChecks(scope, repoId, sha);
  const isNewAttempt = checks.workflowRun?.attempt !== attempt;
  const workflowRun = (checks.workflowRun ??= {
    id: scope.db.nextId(),
    branch,
    actor,
    attempt,
    createdAt: timestamp(),
  });
  workflowRun.attempt = attempt;
  const jobs = names.map(
    (name) =>
      checks.runs.find((run) => run.name === name && run.job?.attempt === attempt) ??
      addRun(scope, checks, name, {
        status: "in_progress",
        job: { runId: workflowRun.id, attempt, log: "" },
      }),
  );
  if (isNewAttempt) announceWorkflowRun(scope, checks, "requested");
  return jobs;
}

function submit(scope: Scope, request: CiRequest): void {
  const key = checksKey(request.repoId, request.sha);
  scope.db.ciRequests.set(key, request);
  scope.afterCommit({ kind: "ci", key });
}
