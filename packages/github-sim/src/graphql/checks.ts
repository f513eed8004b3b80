import { checksOf, latestRuns, latestStatuses, rollupState } from "../checks/results";
import { workflowOf, workflowsOf, workflowState } from "../checks/workflows";
import { nodeId } from "../state/node-id";
import type { CheckRun, CommitChecks, CommitStatus, Repo } from "../state/records";
import { ACTIONS_APP, slugOf } from "../views/app";
import { appOfRun, IDLE_APP, runPageUrl, WORKFLOW, workflowEvent, workflowName } from "../views/checks";
import { accountNode } from "./account";
import { listField, upper, type GraphNode } from "./connection";
import type { GraphScope } from "./graph-scope";

/** Null until something has reported on the commit. */
export function rollupNode(scope: GraphScope, repo: Repo, sha: string): GraphNode | null {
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

export function suiteNodes(scope: GraphScope, repo: Repo, sha: string): GraphNode[] {
  const checks = checksOf(scope, repo.id, sha);
  const suites = workflowsOf(checks).map((suite) => suiteNode(suite, ACTIONS_APP));
  if (!checks.idleSuite) return suites;
  const { id, createdAt } = checks.idleSuite;
  const empty = suiteNode({ repoId: repo.id, sha, suiteId: id, runs: [], statuses: [] }, IDLE_APP);
  return [...suites, { ...empty, status: "QUEUED", conclusion: null, createdAt }];
}

function suiteNode(suite: CommitChecks, app: { id: number; login: string }): GraphNode {
  const { workflowRun: run, suiteId } = suite;
  const { status, conclusion } = workflowState(suite);
  return {
    id: nodeId("CS", suiteId),
    databaseId: suiteId,
    status: upper(status),
    conclusion: upper(conclusion),
    createdAt: run?.createdAt ?? suite.runs[0]?.startedAt,
    branch: run ? { name: run.branch } : null,
    app: { databaseId: app.id, slug: slugOf(app.login), name: slugOf(app.login) },
    workflowRun: run
      ? {
          id: nodeId("WFR", run.id),
          databaseId: run.id,
          event: workflowEvent(suite),
          runAttempt: run.attempt,
          workflow: { name: workflowName(suite), databaseId: WORKFLOW.id },
        }
      : null,
  };
}

function runNode(scope: GraphScope, checks: CommitChecks, run: CheckRun): GraphNode {
  const { id, name, job, output, startedAt, completedAt } = run;
  const url = runPageUrl(scope, checks, run);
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
    checkSuite: () => ({
      ...suiteNode(workflowOf(checks, run), appOfRun(scope, run)),
      ...(!job && { workflowRun: null, branch: null }),
    }),
  };
}

function statusNode(scope: GraphScope, status: CommitStatus): GraphNode {
  return {
    ...status,
    __typename: "StatusContext",
    id: nodeId("SC", status.id),
    state: upper(status.state),
    creator: () => accountNode(scope, status.creator),
  };
}
