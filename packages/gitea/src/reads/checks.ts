import type { Check, Instant } from "@checkweigh/domain";
import { z } from "zod";
import type { RepoApi } from "../http/repo-api";
import { listOf } from "../http/reply";
import { Time } from "../http/shapes";
import { idOf } from "../ids";

const StatusData = z.object({
  id: z.number(),
  context: z.string(),
  status: z.string(),
  description: z.string(),
  target_url: z.string(),
  created_at: Time,
});
type StatusData = z.infer<typeof StatusData>;
const Combined = z
  .object({ sha: z.string(), statuses: listOf(StatusData) })
  .transform(({ statuses }) => statuses);

/** A check, with what Gitea's rules know it by. */
export interface Status {
  context: string;
  at: Instant;
  check: Check;
}

const STATES: Record<string, Check["status"]> = {
  pending: "pending",
  success: "passed",
  warning: "neutral",
  skipped: "skipped",
};

/** Actions has fewer states for a status than for a job, and tells the rest in words. */
const JOB_STATES: Record<string, Check["status"]> = {
  "pending: Waiting to run": "queued",
  "pending: Blocked by required conditions": "queued",
  "failure: Has been cancelled": "cancelled",
  "success: Has been skipped": "skipped",
};

/** Actions ends a job's context with the event that began it. Without that, a job has one name on a branch and its base. */
export const EVENT_SUFFIX = / \((?:push|pull_request\w*|release|schedule|workflow_dispatch)\)$/;

/** The latest of each context, oldest first. */
export async function readStatuses(api: RepoApi, sha: string): Promise<Status[]> {
  const latest = new Map<string, StatusData>();
  for await (const page of api.pages(`/commits/${sha}/status`, Combined))
    for (const status of page)
      if (status.id > (latest.get(status.context)?.id ?? -1)) latest.set(status.context, status);
  return [...latest.values()]
    .sort((a, b) => a.id - b.id)
    .map((data) => ({ context: data.context, at: data.created_at, check: toCheck(api, sha, data) }));
}

export async function readChecks(api: RepoApi, sha: string): Promise<Check[]> {
  return (await readStatuses(api, sha)).map(({ check }) => check);
}

function toCheck(api: RepoApi, sha: string, data: StatusData): Check {
  const { context, status, description, target_url } = data;
  // Only Actions gives an address without a host.
  const [, run, position] = /^\/.*\/actions\/runs\/(\d+)\/jobs\/(\d+)$/.exec(target_url) ?? [];
  const actions = run && position ? { runId: run, jobId: idOf("job", run, position) } : null;
  const url = target_url ? URL.parse(target_url, api.publicRoot ?? api.client.url) : null;
  return {
    // Gitea counts each commit's statuses from 1.
    id: `${sha}-${data.id}`,
    name: actions ? context.replace(EVENT_SUFFIX, "") : context,
    status: (actions && JOB_STATES[`${status}: ${description}`]) ?? STATES[status] ?? "failed",
    startedAt: data.created_at,
    url: url && /^https?:$/.test(url.protocol) ? url.href : null,
    summary: description,
    actions,
  };
}
