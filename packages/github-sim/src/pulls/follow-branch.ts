import { isPull, recordEvent, touch } from "../issues/lookup";
import { repoOf, rulesFor } from "../repos/lookup";
import type { Pull, Repo } from "../state/records";
import type { Scope } from "../state/scope";
import { announceIssue } from "../webhooks/announce";
import { adoptHead, closePull } from "./lifecycle";
import { markMerged } from "./mark-merged";
import { dequeue } from "./dequeue";
import { dismissReview } from "./reviews";

/** Brings the pull requests from and into a branch in line with its new tip, or with its deletion. */
export function followBranch(scope: Scope, repo: Repo, branch: string, sha: string | null): void {
  for (const issue of scope.db.issues.all().filter(isPull)) {
    const { pull } = issue;
    if (pull.headRepoId === repo.id && pull.head === branch) followHead(scope, issue, sha);
    else if (issue.repoId === repo.id && pull.base === branch && issue.state === "open")
      followBase(scope, issue, sha);
  }
}

function followHead(scope: Scope, issue: Pull, sha: string | null): void {
  if (!sha) {
    closePull(scope, issue);
    return recordEvent(scope, issue, { event: "head_ref_deleted" });
  }
  if (issue.state === "closed") return;
  const before = issue.pull.headSha;
  dequeue(scope, touch(scope, issue), "MANUAL");
  if (!scope.git(issue.repoId).history.contains(sha, before))
    recordEvent(scope, issue, { event: "head_ref_force_pushed", before, sha });
  adoptHead(scope, issue, sha);
  announceIssue(scope, issue, "synchronize", () => ({ before, after: sha }));
  if (!rulesFor(repoOf(scope, issue), issue.pull.base)?.dismissStaleReviews) return;
  for (const review of issue.pull.reviews)
    if (review.state === "APPROVED") dismissReview(scope, issue, review);
}

function followBase(scope: Scope, issue: Pull, sha: string | null): void {
  if (!sha) return closePull(scope, issue);
  const { history } = scope.git(issue.repoId);
  const { headSha, baseSha, queued } = issue.pull;
  if (history.contains(sha, headSha) && !history.contains(baseSha, headSha))
    markMerged(scope, issue, sha, baseSha);
  if (queued) scope.afterCommit({ kind: "queue", repoId: issue.repoId });
}
