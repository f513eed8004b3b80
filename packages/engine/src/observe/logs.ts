import { failingPart, type BranchReading, type Check, type Delivery } from "@checkweigh/domain";
import type { ForgeReads } from "../ports/forge";

const LOG_CHARACTERS = 8000;
const MAX_LOGS = 5;

/** The failing part of each failed job's log, by check id. No agent needs one before the job's second try, if it gets one. */
export async function readLogs(
  repo: ForgeReads,
  { pull, repository }: BranchReading,
  delivery: Delivery,
): Promise<Record<string, string>> {
  if (!pull?.checks || (repository.capabilities.rerun && delivery.checks.rerunHead !== pull.headSha))
    return {};
  return readFailedLogs(repo, pull.checks);
}

export async function readFailedLogs(repo: ForgeReads, checks: Check[]): Promise<Record<string, string>> {
  const logs: Record<string, string> = {};
  for (const { id, actions } of checks.filter(({ status }) => status === "failed").slice(0, MAX_LOGS)) {
    const log = actions && (await repo.readJobLog(actions.jobId));
    if (log) logs[id] = failingPart(log, LOG_CHARACTERS);
  }
  return logs;
}
