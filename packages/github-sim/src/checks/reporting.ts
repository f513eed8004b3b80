import { repoOf } from "../repos/lookup";
import type { CheckRun, CommitChecks, CommitStatus } from "../state/records";
import { timestamp, type Scope } from "../state/scope";
import { checkRunView, checkSuiteView, statusPayload, workflowRunPayload } from "../views/checks";
import { announce } from "../webhooks/announce";
import { checksKey, checksOf } from "./results";
import { checkSuiteState, workflowOf } from "./workflows";

export type RunFields = Partial<Pick<CheckRun, "status" | "conclusion" | "detailsUrl" | "output" | "job">>;

export function editChecks(scope: Scope, repoId: number, sha: string): CommitChecks {
  const checks = checksOf(scope, repoId, sha);
  checks.suiteId ||= scope.db.nextId();
  if (repoOf(scope, checks).rules?.mergeQueue) scope.afterCommit({ kind: "queue", repoId });
  return scope.db.checks.set(checksKey(repoId, sha), checks);
}

export function addRun(scope: Scope, checks: CommitChecks, name: string, fields: RunFields): CheckRun {
  const run: CheckRun = {
    id: scope.db.nextId(),
    name,
    status: "queued",
    conclusion: null,
    startedAt: timestamp(),
    completedAt: null,
    detailsUrl: null,
    output: {},
    job: fields.job,
  };
  editChecks(scope, checks.repoId, checks.sha).runs.push(run);
  announceRun(scope, checks, run, "created");
  updateRun(scope, checks, run, fields);
  return run;
}

export function updateRun(scope: Scope, checks: CommitChecks, run: CheckRun, fields: RunFields): void {
  editChecks(scope, checks.repoId, checks.sha);
  const {
    status = run.status,
    conclusion,
    detailsUrl = run.detailsUrl,
    output = run.output,
    job = run.job,
  } = fields;
  Object.assign(run, { status, detailsUrl, output, job });
  if (status !== "completed") Object.assign(run, { conclusion: null, completedAt: null });
  if (!conclusion) return;
  Object.assign(run, { status: "completed", conclusion, completedAt: timestamp() });
  announceRun(scope, checks, run, "completed");
  const suite = workflowOf(checks, run);
  if (checkSuiteState(suite).status === "completed") announceSuiteEnd(scope, suite);
}

export function announceSuiteEnd(scope: Scope, suite: CommitChecks): void {
  announce(scope, "check_suite", repoOf(scope, suite), () => ({
    action: "completed",
    check_suite: checkSuiteView(scope, suite),
  }));
  if (suite.workflowRun) announceWorkflowRun(scope, suite, "completed");
}

export function addStatus(
  scope: Scope,
  checks: CommitChecks,
  fields: Pick<CommitStatus, "context" | "state" | "description" | "targetUrl">,
): CommitStatus {
  const status = { ...fields, id: scope.db.nextId(), creator: scope.actor, createdAt: timestamp() };
  checks.statuses.push(status);
  announce(scope, "status", repoOf(scope, checks), () => statusPayload(scope, checks, status));
  return status;
}

export function announceWorkflowRun(scope: Scope, checks: CommitChecks, action: string): void {
  announce(scope, "workflow_run", repoOf(scope, checks), () => ({
    action,
    ...workflowRunPayload(scope, checks),
  }));
}

function announceRun(scope: Scope, checks: CommitChecks, run: CheckRun, action: string): void {
  announce(scope, "check_run", repoOf(scope, checks), () => ({
    action,
    check_run: checkRunView(scope, checks, run),
  }));
}
