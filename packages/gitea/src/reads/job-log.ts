import { MINUTE, type ForgeId } from "@checkweigh/domain";
import { Unavailable } from "@checkweigh/engine";
import { fetchOutbound, tailOf } from "@checkweigh/outbound";
import { z } from "zod";
import type { RepoApi } from "../http/repo-api";
import { listOf, unless } from "../http/reply";
import { Identified } from "../http/shapes";

const TAIL_BYTES = 1024 * 1024;
const MOST_RUNS = 200;

/** Forgejo has another name for a run's number, and lists jobs in a bare array. */
const Run = Identified.extend({ run_number: z.number().optional(), index_in_repo: z.number().optional() });
const Runs = z.object({ workflow_runs: listOf(Run) }).transform(({ workflow_runs }) => workflow_runs);
const Jobs = z.union([
  z.array(Identified),
  z.object({ jobs: listOf(Identified) }).transform(({ jobs }) => jobs),
]);

/**
 * A status names its job by the run's number and a position, and the API wants ids. The page's own download takes the
 * former, but no token, so it serves only a public repository. The ids can be listed only by a repository's owner.
 */
export async function readJobLog(api: RepoApi, job: ForgeId): Promise<string | null> {
  const [, run, position] = (/^job-(\d+)-(\d+)$/.exec(job) ?? []).map(Number);
  if (run === undefined || position === undefined) return null;
  const { full_name } = await api.summary();
  const page = `${api.client.url}/${full_name}/actions/runs/${run}/jobs/${position}/logs`;
  const log = await logFrom((signal) => fetchOutbound(page, { signal, redirect: "manual" }));
  if (log !== null) return log;
  const id = await unless([403, 404], jobIdOf(api, run, position));
  const path = `/repos/${full_name}/actions/jobs/${id}/logs`;
  return id === null ? null : logFrom((signal) => api.client.open("GET", path, signal));
}

async function jobIdOf(api: RepoApi, run: number, position: number): Promise<number | null> {
  let seen = 0;
  for await (const runs of api.pages("/actions/runs", Runs)) {
    const found = runs.find(({ run_number, index_in_repo }) => (run_number ?? index_in_repo) === run);
    if (found) {
      const ids = [];
      for await (const jobs of api.pages(`/actions/runs/${found.id}/jobs`, Jobs))
        ids.push(...jobs.map(({ id }) => id));
      return ids.sort((a, b) => a - b)[position] ?? null;
    }
    if ((seen += runs.length) >= MOST_RUNS) break;
  }
  return null;
}

async function logFrom(open: (signal: AbortSignal) => Promise<Response>): Promise<string | null> {
  try {
    const { status, headers, body } = await open(AbortSignal.timeout(MINUTE));
    // A proxy that wants a sign-in answers with a page.
    const isLog = status === 200 && !headers.get("content-type")?.includes("html");
    if (isLog && body) return await tailOf(body, TAIL_BYTES);
    await body?.cancel();
    // Gitea answers 500 for a log that has expired.
    if (status <= 500) return null;
  } catch {
    // Reported below.
  }
  throw new Unavailable("A job's log could not be downloaded from Gitea.");
}
