import { recordEvent, save } from "../issues/lookup";
import { storeRef } from "../repos/store-ref";
import type { Pull } from "../state/records";
import type { Scope } from "../state/scope";
import { announceIssue } from "../webhooks/announce";

export type DequeueReason = "MANUAL" | "CI_FAILURE" | "CI_TIMEOUT" | "MERGE_CONFLICT";

export function dequeue(scope: Scope, issue: Pull, reason: DequeueReason): void {
  if (!issue.pull.queued) return;
  dropCandidate(scope, issue);
  issue.pull.queued = null;
  recordEvent(scope, issue, { event: "removed_from_merge_queue", reason, sha: issue.pull.headSha });
  announceIssue(scope, issue, "dequeued", () => ({ reason }));
  scope.afterCommit({ kind: "queue", repoId: issue.repoId });
}

export function dropCandidate(scope: Scope, issue: Pull): void {
  const entry = save(scope, issue).pull.queued;
  if (!entry?.candidate) return;
  storeRef(scope, issue.repoId, `refs/heads/${entry.candidate.branch}`, null);
  delete entry.candidate;
}
