import type { CheckRun, CommitChecks, WorkflowRun } from "../state/records";
import { found, Refusal } from "../state/refusal";
import { timestamp, type Scope } from "../state/scope";
import {
  addRun,
  announceSuiteEnd,
  announceWorkflowRun,
  editChecks,
  updateRun,
  type RunFields,
} from "./reporting";
import { latestJobs, workflowsOf, workflowState } from "./workflows";

/** The run stays queued, with no check run to show for it, until a job is reported for it or it is cancelled. */
export function queueWorkflow(
  scope: Scope,
  repoId: number,
  { sha, branch, name }: { sha: string; branch: string; name: string },
): number {
  const checks = editChecks(scope, repoId, sha);
  const id = scope.db.nextId();
  const run: WorkflowRun = { id, name, branch, actor: scope.actor, attempt: 1, createdAt: timestamp() };
  checks.dispatched = [...(checks.dispatched ?? []), run];
  announceWorkflowRun(scope, findWorkflow(scope, repoId, id), "requested");
  return id;
}

export function findWorkflow(scope: Scope, repoId: number, runId: number): CommitChecks {
  const all = scope.db.checks.all().filter((checks) => checks.repoId === repoId);
  return found(
    all.flatMap(workflowsOf).find(({ workflowRun }) => workflowRun?.id === runId),
    `The repository has no workflow run ${runId}.`,
  );
}

export function addJob(scope: Scope, workflow: CommitChecks, name: string, fields: RunFields): CheckRun {
  const { id: runId, attempt } = found(workflow.workflowRun);
  const checks = editChecks(scope, workflow.repoId, workflow.sha);
  return addRun(scope, checks, name, { ...fields, job: { runId, attempt, log: "" } });
}

export function cancelWorkflow(scope: Scope, workflow: CommitChecks): void {
  if (workflowState(workflow).status === "completed")
    throw new Refusal(409, "Cannot cancel a workflow run that is completed.");
  const checks = editChecks(scope, workflow.repoId, workflow.sha);
  const jobs = latestJobs(workflow);
  found(workflow.workflowRun).isCancelled = true;
  for (const job of jobs) if (!job.conclusion) updateRun(scope, checks, job, { conclusion: "cancelled" });
  if (jobs.length === 0) announceSuiteEnd(scope, workflow);
}
