import type { Check } from "@checkweigh/domain";
import { Refused } from "@checkweigh/engine";
import type { Scope, Site } from "./hub";

/** Each is the only job of its run. Where none can be run again, they are commit statuses. */
export function checksOn(site: Site, sha: string, startedAt: string | null): Check[] {
  return Object.entries(site.checks[sha] ?? {}).map(([name, { status, reruns }]) => {
    const runId = `${sha} ${name}`;
    const id = `${runId} ${reruns}`;
    const actions = site.capabilities.rerun ? { runId, jobId: id } : null;
    return { id, name, status, startedAt, summary: "", url: null, actions };
  });
}

export function reportCheck({ site }: Scope, sha: string, name: string, status: Check["status"]): void {
  const jobs = (site.checks[sha] ??= {});
  jobs[name] = { status, reruns: jobs[name]?.reruns ?? 0 };
}

export function rerunFailedJobs({ site }: Scope, runId: string): void {
  const [sha = "", name = ""] = runId.split(" ");
  const job = site.checks[sha]?.[name];
  if (job?.status !== "failed") throw new Refused(`Run ${runId} has no failed job.`);
  job.status = "queued";
  job.reruns += 1;
}
