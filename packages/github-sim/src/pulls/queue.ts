import { requireRole } from "../accounts/users";
import { checksKey, verdictOf } from "../checks/results";
import { openPulls, recordEvent } from "../issues/lookup";
import { repoOf, rulesFor } from "../repos/lookup";
import { moveRef } from "../repos/refs";
import type { Pull, QueueEntry, Repo } from "../state/records";
import { Refusal } from "../state/refusal";
import { timestamp, type Scope } from "../state/scope";
import { announceIssue } from "../webhooks/announce";
import { baseTip } from "./changes";
import { dequeue, dropCandidate } from "./dequeue";
import { buildMerge, landMerge } from "./merge";
import { allowedMethods, whyNotMergeable } from "./mergeability";

export function queueOf(scope: Scope, repo: Repo): { issue: Pull; entry: QueueEntry }[] {
  return openPulls(scope)
    .flatMap((issue) =>
      issue.repoId === repo.id && issue.pull.queued ? { issue, entry: issue.pull.queued } : [],
    )
    .sort((a, b) => a.entry.id - b.entry.id);
}

export function enqueue(scope: Scope, issue: Pull, expectedSha: string | undefined): void {
  const { pull } = issue;
  const repo = repoOf(scope, issue);
  requireRole(scope, repo, "write");
  if (!rulesFor(repo, pull.base)?.mergeQueue)
    throw new Refusal(422, `No merge queue found for branch '${pull.base}'`);
  if (pull.queued) throw new Refusal(422, "Pull request is already in the queue");
  if (expectedSha && expectedSha !== pull.headSha)
    throw new Refusal(422, "Head branch was modified. Review and try the merge again.");
  const obstacle = whyNotMergeable(scope, issue);
  if (obstacle) throw new Refusal(422, obstacle);
  pull.queued = { id: scope.db.nextId(), by: scope.actor, at: timestamp() };
  recordEvent(scope, issue, { event: "added_to_merge_queue" });
  announceIssue(scope, issue, "enqueued");
  scope.afterCommit({ kind: "queue", repoId: repo.id });
}

/** Entries are tested one at a time, each on a temporary branch that holds its merge with the base. */
export function advanceQueue(scope: Scope, repo: Repo): void {
  if (repo.queueHeld) return;
  for (const { issue, entry } of queueOf(scope, repo)) {
    if (entry.candidate?.baseSha !== baseTip(scope, issue)) buildCandidate(scope, issue, entry);
    const sha = entry.candidate?.sha;
    if (sha && scope.db.ciRequests.get(checksKey(repo.id, sha))) return;
    const verdicts = sha
      ? (repo.rules?.requiredChecks ?? []).map((name) => verdictOf(scope, repo.id, sha, name))
      : [];
    if (!sha || verdicts.includes("failure")) {
      dequeue(scope, issue, sha ? "CI_FAILURE" : "MERGE_CONFLICT");
      continue;
    }
    if (verdicts.includes("pending")) return;
    dropCandidate(scope, issue);
    landMerge({ ...scope, actor: entry.by }, issue, sha);
  }
}

function buildCandidate(scope: Scope, issue: Pull, entry: QueueEntry): void {
  const repo = repoOf(scope, issue);
  dropCandidate(scope, issue);
  const sha = buildMerge({ ...scope, actor: entry.by }, issue, {
    method: allowedMethods(repo, issue.pull.base)[0] ?? "merge",
  });
  if (!sha) return;
  const baseSha = baseTip(scope, issue);
  entry.candidate = {
    sha,
    baseSha,
    branch: `gh-readonly-queue/${issue.pull.base}/pr-${issue.number}-${baseSha}`,
  };
  moveRef(scope, repo, `refs/heads/${entry.candidate.branch}`, sha);
}
