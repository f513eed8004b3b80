import { latestJobs } from "../checks/requests";
import { checksOf, latestRuns, latestStatuses, rollupState, suiteState } from "../checks/results";
import { nodeId } from "../state/node-id";
import type { CheckRun, CommitChecks, CommitStatus, Repo } from "../state/records";
import type { Scope } from "../state/scope";
import { slugOf } from "../views/app";
import { appOfRun, runPageUrl, WORKFLOW } from "../views/checks";
import { accountNode } from "./account";
import { listField, upper, type GraphNode } from "./connection";

/** Null until something has reported on the commit. */
export function rollupNode(scope: Scope, repo: Repo, sha: string): GraphNode | null {
  const state = rollupState(scope, repo.id, sha);
  if (!state) return null;
  const checks = checksOf(scope, repo.id, sha);
  const isRequired = (name: string) => repo.rules?.requiredChecks?.includes(name) ?? false;
  return {
    __typename: "StatusCheckRollup",
    id: nodeId("SCR", repo.id, sha),
    state: upper(state),
    contexts: listField<CheckRun | CommitStatus>(
      () => [...latestRuns(checks), ...latestStatuses(checks)],
      (item) =>
        "name" in item
          ? { ...runNode(scope, checks, item), isRequired: isRequired(item.name) }
          : { ...statusNode(scope, item), isRequired: isRequired(item.context) },
    ),
  };
}

function runNode(scope: Scope, checks: CommitChecks, run: CheckRun): GraphNode {
  const { id, name, job, output, startedAt, completedAt } = run;
  const app = appOfRun(scope, run);
  const url = runPageUrl(scope, checks, run);
  const workflowRun = job && {
    id: nodeId("WFR", job.runId),
    databaseId: job.runId,
    event: "push",
    runAttempt: job.attempt,
    workflow: { name: WORKFLOW.name, databaseId: WORKFLOW.id },
  };
  return {
    __typename: "CheckRun",
    id: nodeId("CR", id),
    databaseId: id,
    name,
    status: upper(run.status),
    conclusion: upper(run.conclusion),
    startedAt,
    completedAt,
    url,
    permalink: url,
    detailsUrl: run.detailsUrl ?? url,
    title: output.title,
    summary: output.summary,
    text: output.text,
    checkSuite: {
      id: nodeId("CS", checks.suiteId),
      databaseId: checks.suiteId,
      status: upper(suiteState(latestJobs(checks)).status),
      app: { databaseId: app.id, slug: slugOf(app.login), name: slugOf(app.login) },
      workflowRun,
    },
  };
}

function statusNode(scope: Scope, status: CommitStatus): GraphNode {
  return {
    ...status,
    __typename: "StatusContext",
    id: nodeId("SC", status.id),
    state: upper(status.state),
    creator: () => accountNode(scope, status.creator),
  };
}
