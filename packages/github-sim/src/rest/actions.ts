import { z } from "zod";
import { requireRole } from "../accounts/users";
import { cancelWorkflow, findWorkflow, queueWorkflow } from "../checks/dispatch";
import { rerun } from "../checks/requests";
import { runVerdict } from "../checks/results";
import { latestJobs, workflowOf, workflowsOf } from "../checks/workflows";
import type { Reply } from "../http/exchange";
import type { CheckRun, CommitChecks } from "../state/records";
import { found } from "../state/refusal";
import { jobView, runPageUrl, workflowRunView } from "../views/checks";
import { repoChecks, runOf } from "./checks";
import { commitOf, created, noContent, ok, paged, type RepoCall, type Routes } from "./route";

export const actionsRoutes: Routes = {
  "GET /actions/runs": (call) => {
    const { head_sha, branch } = call.query;
    const runs = repoChecks(call)
      .flatMap(workflowsOf)
      .filter(
        ({ sha, workflowRun }) =>
          workflowRun && sha === (head_sha ?? sha) && workflowRun.branch === (branch ?? workflowRun.branch),
      );
    return paged(
      call,
      runs.reverse(),
      (checks) => workflowRunView(call.scope, checks),
      (workflow_runs) => ({ total_count: runs.length, workflow_runs }),
    );
  },
  "POST /actions/workflows/{workflow_id+}/dispatches": (call) => {
    const { scope, repo } = call;
    requireRole(scope, repo, "write");
    const { ref } = call.body(z.object({ ref: z.string() }));
    const name = call.param("workflow_id").replace(/\.ya?ml$/, "");
    queueWorkflow(scope, repo.id, {
      sha: commitOf(call, ref),
      branch: ref.replace(/^refs\/heads\//, ""),
      name,
    });
    return noContent;
  },
  "POST /actions/runs/{run_id}/cancel": (call) => {
    requireRole(call.scope, call.repo, "write");
    cancelWorkflow(call.scope, workflowRunOf(call));
    return { status: 202, body: {} };
  },
  "GET /actions/runs/{run_id}": (call) => ok(workflowRunView(call.scope, workflowRunOf(call))),
  "GET /actions/runs/{run_id}/jobs": (call) => {
    const checks = workflowRunOf(call);
    const all = call.query.filter === "all" ? checks.runs.filter((run) => run.job) : latestJobs(checks);
    return paged(
      call,
      all,
      (run) => jobView(call.scope, checks, run),
      (jobs) => ({ total_count: all.length, jobs }),
    );
  },
  "POST /actions/runs/{run_id}/rerun": (call) => runAgain(call, workflowRunOf(call), () => true),
  "POST /actions/runs/{run_id}/rerun-failed-jobs": (call) =>
    runAgain(call, workflowRunOf(call), (job) => runVerdict(job) === "failure"),
  "GET /actions/jobs/{job_id}": (call) => ok(jobView(call.scope, ...runOf(call, "job_id"))),
  "GET /actions/jobs/{job_id}/logs": (call) => {
    const [checks, run] = runOf(call, "job_id");
    found(run.conclusion && run.job);
    return { status: 302, headers: { location: `${runPageUrl(call.scope, checks, run)}/logs` } };
  },
  "POST /actions/jobs/{job_id}/rerun": (call) => {
    const [checks, run] = runOf(call, "job_id");
    return runAgain(call, workflowOf(checks, run), (job) => job === run);
  },
};

function workflowRunOf(call: RepoCall): CommitChecks {
  return findWorkflow(call.scope, call.repo.id, Number(call.param("run_id")));
}

function runAgain(
  { scope, repo }: RepoCall,
  checks: CommitChecks,
  isChosen: (job: CheckRun) => boolean,
): Reply {
  requireRole(scope, repo, "write");
  rerun(scope, checks, latestJobs(checks).filter(isChosen));
  return created({});
}
