import { failingPart, type PullRequest } from "@checkweigh/domain";
import type { ForgeReads } from "../ports/forge";

const LOG_CHARACTERS = 8000;
const MAX_LOGS = 5;

/** The failing part of each failed job's log, by check id, once all the checks have ended. */
export async function readLogs(repo: ForgeReads, { checks }: PullRequest): Promise<Record<string, string>> {
  if (!checks || checks.some(({ status }) => status === "pending")) return {};
  const logs: Record<string, string> = {};
  for (const { id, actions } of checks.filter(({ status }) => status === "failed").slice(0, MAX_LOGS)) {
    const log = actions && (await repo.readJobLog(actions.jobId));
    if (log) logs[id] = failingPart(log, LOG_CHARACTERS);
  }
  return logs;
}
