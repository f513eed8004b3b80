import { latestRuns } from "../checks/results";
import { checkSuiteState, isDispatched, workflowOf, workflowState } from "../checks/workflows";
import { fullName, listRefs, repoOf } from "../repos/lookup";
import { nodeId } from "../state/node-id";
import type { CheckRun, CommitChecks, CommitStatus } from "../state/records";
import { found } from "../state/refusal";
import { settingsOf, type Scope } from "../state/scope";
import { ACTIONS_APP, appView } from "./app";
import { commitView, simpleCommitView } from "./commit";
import { apiUrlOf, pageUrlOf, repoView } from "./repo";
import { links, userView } from "./user";

export const WORKFLOW = { id: 1, name: "CI", path: ".github/workflows/ci.yml" };

export function workflowName({ workflowRun }: CommitChecks): string {
  return workflowRun?.name ?? WORKFLOW.name;
}

export function workflowEvent(checks: CommitChecks): string {
  return isDispatched(checks) ? "workflow_dispatch" : "push";
}

/** The app of an idle suite. */
export const IDLE_APP = { id: 1_000_001, login: "idle-ci[bot]" };

export function runPageUrl(scope: Scope, checks: CommitChecks, { id, job }: CheckRun): string {
  return `${pageUrlOf(scope, repoOf(scope, checks))}/${job ? `actions/runs/${job.runId}/job` : "runs"}/${id}`;
}

export function appOfRun(scope: Scope, run: CheckRun): { id: number; login: string } {
  return (run.job ? undefined : settingsOf(scope).app) ?? ACTIONS_APP;
}

export function checkRunView(scope: Scope, checks: CommitChecks, run: CheckRun): object {
  const url = `${apiUrlOf(scope, repoOf(scope, checks))}/check-runs/${run.id}`;
  return {
    ...runFields(scope, checks, run),
    url,
    details_url: run.detailsUrl ?? runPageUrl(scope, checks, run),
    external_id: "",
    pull_requests: [],
    check_suite: { id: workflowOf(checks, run).suiteId },
    app: appView(scope, appOfRun(scope, run)),
    output: {
      title: null,
      summary: null,
      text: null,
      ...run.output,
      annotations_count: 0,
      annotations_url: `${url}/annotations`,
    },
  };
}

export function jobView(scope: Scope, checks: CommitChecks, run: CheckRun): object {
  const base = apiUrlOf(scope, repoOf(scope, checks));
  const { runId, attempt } = found(run.job);
  return {
    ...runFields(scope, checks, run),
    run_id: runId,
    run_attempt: attempt,
    workflow_name: workflowName(workflowOf(checks, run)),
    head_branch: workflowOf(checks, run).workflowRun?.branch ?? null,
    created_at: run.startedAt,
    url: `${base}/actions/jobs/${run.id}`,
    run_url: `${base}/actions/runs/${runId}`,
    check_run_url: `${base}/check-runs/${run.id}`,
    labels: [],
    steps: [],
    runner_id: null,
    runner_name: null,
    runner_group_id: null,
    runner_group_name: null,
  };
}

export function checkSuiteView(scope: Scope, checks: CommitChecks): object {
  const repo = repoOf(scope, checks);
  const runs = latestRuns(checks);
  const url = `${apiUrlOf(scope, repo)}/check-suites/${checks.suiteId}`;
  return {
    id: checks.suiteId,
    node_id: nodeId("CS", checks.suiteId),
    ...checkSuiteState(checks),
    head_branch: checks.workflowRun?.branch ?? null,
    head_sha: checks.sha,
    before: null,
    after: checks.sha,
    url,
    check_runs_url: `${url}/check-runs`,
    pull_requests: [],
    app: appView(scope, ACTIONS_APP),
    latest_check_runs_count: runs.length,
    created_at: checks.runs[0]?.startedAt ?? checks.workflowRun?.createdAt,
    updated_at: lastChange(checks),
    head_commit: simpleCommitView(scope, repo, checks.sha),
    repository: repoView(scope, repo),
  };
}

export function idleSuiteView(scope: Scope, { repoId, sha, idleSuite }: CommitChecks): object {
  const { id, createdAt } = found(idleSuite);
  return {
    ...checkSuiteView(scope, { repoId, sha, suiteId: id, runs: [], statuses: [] }),
    status: "queued",
    conclusion: null,
    app: appView(scope, IDLE_APP),
    created_at: createdAt,
    updated_at: createdAt,
  };
}

export function workflowRunView(scope: Scope, checks: CommitChecks): object {
  const { id, branch, actor, attempt, createdAt } = found(checks.workflowRun);
  const repo = repoOf(scope, checks);
  const base = apiUrlOf(scope, repo);
  const url = `${base}/actions/runs/${id}`;
  return {
    id,
    node_id: nodeId("WFR", id),
    name: workflowName(checks),
    display_title: workflowName(checks),
    path: WORKFLOW.path,
    workflow_id: WORKFLOW.id,
    event: workflowEvent(checks),
    ...workflowState(checks),
    head_branch: branch,
    head_sha: checks.sha,
    head_commit: simpleCommitView(scope, repo, checks.sha),
    run_number: id,
    run_attempt: attempt,
    pull_requests: [],
    actor: userView(scope, actor),
    triggering_actor: userView(scope, actor),
    created_at: createdAt,
    run_started_at: createdAt,
    updated_at: lastChange(checks),
    check_suite_id: checks.suiteId,
    check_suite_node_id: nodeId("CS", checks.suiteId),
    repository: repoView(scope, repo),
    head_repository: repoView(scope, repo),
    url,
    html_url: `${pageUrlOf(scope, repo)}/actions/runs/${id}`,
    previous_attempt_url: null,
    ...links(url, { jobs: "jobs", logs: "logs", cancel: "cancel", rerun: "rerun", artifacts: "artifacts" }),
    ...links(base, {
      check_suite: `check-suites/${checks.suiteId}`,
      workflow: `actions/workflows/${WORKFLOW.id}`,
    }),
  };
}

export function workflowRunPayload(scope: Scope, checks: CommitChecks): object {
  const repo = repoOf(scope, checks);
  const page = `${pageUrlOf(scope, repo)}/actions`;
  const workflow = {
    ...WORKFLOW,
    node_id: nodeId("W", WORKFLOW.id),
    state: "active",
    created_at: repo.createdAt,
    updated_at: repo.createdAt,
    url: `${apiUrlOf(scope, repo)}/actions/workflows/${WORKFLOW.id}`,
    html_url: page,
    badge_url: `${page}/badge.svg`,
  };
  return { workflow, workflow_run: workflowRunView(scope, checks) };
}

export function statusView(
  scope: Scope,
  checks: CommitChecks,
  { id, state, context, description, targetUrl, creator, createdAt }: CommitStatus,
): object {
  return {
    id,
    node_id: nodeId("SC", id),
    state,
    context,
    description,
    target_url: targetUrl,
    avatar_url: null,
    created_at: createdAt,
    updated_at: createdAt,
    url: `${apiUrlOf(scope, repoOf(scope, checks))}/statuses/${checks.sha}`,
    creator: userView(scope, creator),
  };
}

export function statusPayload(scope: Scope, checks: CommitChecks, status: CommitStatus): object {
  const repo = repoOf(scope, checks);
  return {
    ...statusView(scope, checks, status),
    sha: checks.sha,
    name: fullName(repo),
    commit: commitView(scope, repo, checks.sha),
    branches: listRefs(scope, repo.id, "refs/heads/")
      .filter(({ sha }) => sha === checks.sha)
      .map(({ name, sha }) => ({
        name: name.slice("refs/heads/".length),
        commit: { sha, url: `${apiUrlOf(scope, repo)}/commits/${sha}` },
        protected: false,
      })),
  };
}

function runFields(scope: Scope, checks: CommitChecks, run: CheckRun): object {
  const { id, name, status, conclusion } = run;
  return {
    id,
    node_id: nodeId("CR", id),
    name,
    status,
    conclusion,
    head_sha: checks.sha,
    started_at: run.startedAt,
    completed_at: run.completedAt,
    html_url: runPageUrl(scope, checks, run),
  };
}

function lastChange({ runs, workflowRun }: CommitChecks): string | undefined {
  return [...runs.map((run) => run.completedAt ?? run.startedAt), workflowRun?.createdAt ?? []]
    .flat()
    .sort()
    .at(-1);
}
