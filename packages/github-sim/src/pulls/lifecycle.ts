import { requireRole } from "../accounts/users";
import { requestCi } from "../checks/requests";
import { closeIssue, newIssue, reopenIssue, requireAuthorOr } from "../issues/lifecycle";
import { openPulls, recordEvent } from "../issues/lookup";
import { branchSha, repoOf } from "../repos/lookup";
import { storeRef } from "../repos/store-ref";
import type { Pull, PullDetail, Repo } from "../state/records";
import { invalid, Refusal } from "../state/refusal";
import { sameName, type Scope } from "../state/scope";
import { announceIssue } from "../webhooks/announce";
import { baseTip } from "./changes";
import { dequeue } from "./dequeue";
import { requestCodeOwners } from "./review-requests";

export interface PullFields {
  title: string;
  body: string;
  head: string;
  base: string;
  draft: boolean;
}

export function openPull(
  scope: Scope,
  repo: Repo,
  { title, body, base, draft, head: label }: PullFields,
): Pull {
  const [head = "", owner = repo.owner] = label
    .replace(/^refs\/heads\//, "")
    .split(":")
    .reverse();
  const headRepo = scope.db.repos
    .all()
    .find((other) => [other.id, other.forkOf].includes(repo.id) && sameName(other.owner, owner));
  const headSha = headRepo && branchSha(scope, headRepo.id, head);
  const baseSha = branchSha(scope, repo.id, base);
  if (!baseSha) throw invalid("PullRequest", { field: "base" });
  if (!headSha) throw invalid("PullRequest", { field: "head" });
  requireRole(scope, headRepo, "write");
  const pull: PullDetail = {
    headRepoId: headRepo.id,
    head,
    headSha,
    base,
    baseSha,
    draft,
    merged: null,
    reviewRequests: [],
    reviews: [],
    threads: [],
    queued: null,
  };
  refuseDuplicate(scope, repo.id, pull);
  const { history } = scope.git(repo.id);
  if (history.contains(baseSha, headSha))
    throw invalid("PullRequest", { message: `No commits between ${base} and ${head}` });
  if (!history.mergeBase(baseSha, headSha))
    throw invalid("PullRequest", { message: `The ${head} branch has no history in common with ${base}` });
  const issue = Object.assign(newIssue(scope, repo, title, body), { pull });
  announceIssue(scope, issue, "opened");
  adoptHead(scope, issue, headSha);
  return issue;
}

export function adoptHead(scope: Scope, issue: Pull, sha: string): void {
  issue.pull.headSha = sha;
  storeRef(scope, issue.repoId, `refs/pull/${issue.number}/head`, sha);
  if (issue.pull.headRepoId !== issue.repoId) requestCi(scope, issue.repoId, sha, issue.pull.head);
  requestCodeOwners(scope, issue);
}

export function closePull(scope: Scope, issue: Pull): void {
  if (issue.state === "closed") return;
  dequeue(scope, issue, "MANUAL");
  issue.pull.baseSha = baseTip(scope, issue);
  closeIssue(scope, issue, null);
}

export function reopenPull(scope: Scope, issue: Pull): void {
  if (issue.state === "open") return;
  const { pull } = issue;
  const sha = branchSha(scope, pull.headRepoId, pull.head);
  if (pull.merged || !sha || !branchSha(scope, issue.repoId, pull.base)) {
    const why = pull.merged
      ? "The pull request is merged."
      : `The ${sha ? pull.base : pull.head} branch has been deleted.`;
    throw invalid("PullRequest", { field: "state", message: `state cannot be changed. ${why}` });
  }
  refuseDuplicate(scope, issue.repoId, pull);
  reopenIssue(scope, issue);
  adoptHead(scope, issue, sha);
}

export function setDraft(scope: Scope, issue: Pull, draft: boolean): void {
  requireAuthorOr(scope, issue, "write");
  if (issue.state === "closed") throw new Refusal(422, "Pull request is closed");
  if (issue.pull.draft === draft) return;
  dequeue(scope, issue, "MANUAL");
  issue.pull.draft = draft;
  recordEvent(scope, issue, { event: draft ? "convert_to_draft" : "ready_for_review" });
  announceIssue(scope, issue, draft ? "converted_to_draft" : "ready_for_review");
  requestCodeOwners(scope, issue);
}

export function setBase(scope: Scope, issue: Pull, base: string): void {
  const { pull } = issue;
  if (base === pull.base) return;
  const baseSha = branchSha(scope, issue.repoId, base);
  if (!baseSha || issue.state === "closed") throw invalid("PullRequest", { field: "base" });
  const changes = { base: { ref: { from: pull.base }, sha: { from: pull.baseSha } } };
  dequeue(scope, issue, "MANUAL");
  Object.assign(pull, { base, baseSha });
  recordEvent(scope, issue, { event: "base_ref_changed" });
  announceIssue(scope, issue, "edited", () => ({ changes }));
}

function refuseDuplicate(scope: Scope, repoId: number, { headRepoId, head, base }: PullDetail): void {
  const exists = openPulls(scope).some(
    (other) =>
      other.repoId === repoId &&
      other.pull.headRepoId === headRepoId &&
      other.pull.head === head &&
      other.pull.base === base,
  );
  if (exists)
    throw invalid("PullRequest", {
      message: `A pull request already exists for ${repoOf(scope, { repoId: headRepoId }).owner}:${head}.`,
    });
}
