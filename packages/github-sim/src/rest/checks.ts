import { z } from "zod";
import { requireRole } from "../accounts/users";
import { addJob, findWorkflow } from "../checks/dispatch";
import { addRun, addStatus, editChecks, updateRun, type RunFields } from "../checks/reporting";
import { checksOf, latestRuns, latestStatuses, statusVerdict, worstOf } from "../checks/results";
import { workflowsOf } from "../checks/workflows";
import type { CheckRun, CommitChecks } from "../state/records";
import { found, invalid } from "../state/refusal";
import { timestamp } from "../state/scope";
import { checkRunView, checkSuiteView, idleSuiteView, statusView } from "../views/checks";
import { apiUrlOf, repoView } from "../views/repo";
import { commitOf, created, ok, paged, type RepoCall, type Routes } from "./route";

const RunChange = z
  .object({
    status: z.enum(["queued", "in_progress", "completed"]),
    conclusion: z.enum([
      "success",
      "failure",
      "neutral",
      "cancelled",
      "skipped",
      "timed_out",
      "action_required",
      "stale",
    ]),
    details_url: z.string(),
    output: z.object({ title: z.string(), summary: z.string(), text: z.string() }).partial(),
  })
  .partial();
const NewRun = z.object({ name: z.string(), head_sha: z.string(), external_id: z.string().optional() });
const NewStatus = z.object({
  state: z.enum(["error", "failure", "pending", "success"]),
  context: z.string().default("default"),
  description: z.string().nullable().default(null),
  target_url: z.string().nullable().default(null),
});

export const checkRoutes: Routes = {
  "POST /check-runs": (call) => {
    const { scope, repo } = call;
    const { name, head_sha, external_id } = call.body(NewRun);
    const checks = editChecks(scope, repo.id, commitOf(call, head_sha));
    // Only a runner can start a job on GitHub. Here a check run becomes one by naming a dispatched run.
    const dispatched = checks.dispatched?.find(({ id }) => String(id) === external_id);
    const run = dispatched
      ? addJob(scope, findWorkflow(scope, repo.id, dispatched.id), name, runFields(call))
      : addRun(scope, checks, name, runFields(call));
    return created(checkRunView(scope, checks, run));
  },
  "POST /check-suites": (call) => {
    const { scope, repo } = call;
    requireRole(scope, repo, "write");
    const checks = editChecks(
      scope,
      repo.id,
      commitOf(call, call.body(NewRun.pick({ head_sha: true })).head_sha),
    );
    if (checks.idleSuite) return ok(idleSuiteView(scope, checks));
    checks.idleSuite = { id: scope.db.nextId(), createdAt: timestamp() };
    return created(idleSuiteView(scope, checks));
  },
  "GET /check-runs/{check_run_id}": (call) => ok(checkRunView(call.scope, ...runOf(call, "check_run_id"))),
  "PATCH /check-runs/{check_run_id}": (call) => {
    const [checks, run] = runOf(call, "check_run_id");
    updateRun(call.scope, checks, run, runFields(call));
    return ok(checkRunView(call.scope, checks, run));
  },
  "GET /check-runs/{check_run_id}/annotations": (call) => {
    runOf(call, "check_run_id");
    return ok([]);
  },
  "GET /commits/{ref+}/check-runs": (call) => {
    const { filter, check_name, status } = call.query;
    const checks = checksAtRef(call);
    const runs = (filter === "all" ? checks.runs : latestRuns(checks)).filter(
      (run) => run.name === (check_name ?? run.name) && run.status === (status ?? run.status),
    );
    return paged(
      call,
      runs.reverse(),
      (run) => checkRunView(call.scope, checks, run),
      (check_runs) => ({ total_count: runs.length, check_runs }),
    );
  },
  "GET /commits/{ref+}/check-suites": (call) => {
    const checks = checksAtRef(call);
    const suites = workflowsOf(checks).map((suite) => checkSuiteView(call.scope, suite));
    if (checks.idleSuite) suites.push(idleSuiteView(call.scope, checks));
    return ok({ total_count: suites.length, check_suites: suites });
  },
  "POST /statuses/{sha}": (call) => {
    const { scope, repo } = call;
    requireRole(scope, repo, "write");
    const { target_url: targetUrl, ...fields } = call.body(NewStatus);
    const checks = editChecks(scope, repo.id, commitOf(call, call.param("sha")));
    return created(statusView(scope, checks, addStatus(scope, checks, { ...fields, targetUrl })));
  },
  "GET /commits/{ref+}/statuses": (call) => {
    const checks = checksAtRef(call);
    return paged(call, checks.statuses.toReversed(), (status) => statusView(call.scope, checks, status));
  },
  "GET /commits/{ref+}/status": (call) => {
    const { scope, repo } = call;
    const checks = checksAtRef(call);
    const latest = latestStatuses(checks);
    const commitUrl = `${apiUrlOf(scope, repo)}/commits/${checks.sha}`;
    const combined = {
      state: worstOf(latest.map(statusVerdict)) ?? "pending",
      sha: checks.sha,
      total_count: latest.length,
      repository: repoView(scope, repo),
      commit_url: commitUrl,
      url: `${commitUrl}/status`,
    };
    return paged(
      call,
      latest,
      (status) => statusView(scope, checks, status),
      (statuses) => ({ ...combined, statuses }),
    );
  },
};

export function repoChecks({ scope, repo }: RepoCall): CommitChecks[] {
  return scope.db.checks.all().filter((checks) => checks.repoId === repo.id);
}

export function runOf(call: RepoCall, parameter: string): [CommitChecks, CheckRun] {
  const id = Number(call.param(parameter));
  const checks = found(repoChecks(call).find(({ runs }) => runs.some((run) => run.id === id)));
  return [checks, found(checks.runs.find((run) => run.id === id))];
}

function checksAtRef(call: RepoCall): CommitChecks {
  return checksOf(call.scope, call.repo.id, commitOf(call, call.param("ref")));
}

/** GitHub lets only Apps write check runs. Here any writer may, so that a test can play the CI. */
function runFields({ scope, repo, body }: RepoCall): RunFields {
  requireRole(scope, repo, "write");
  const { details_url: detailsUrl, ...fields } = body(RunChange);
  if (fields.status === "completed" && !fields.conclusion)
    throw invalid("CheckRun", { field: "conclusion", code: "missing_field" });
  return { ...fields, detailsUrl };
}
