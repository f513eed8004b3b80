import { requireRole } from "../accounts/users";
import { identityOf, writeCommit } from "../repos/commits";
import { branchSha, repoOf, rulesFor } from "../repos/lookup";
import { moveRef, pushRef } from "../repos/refs";
import type { MergeMethod, Pull } from "../state/records";
import { Refusal } from "../state/refusal";
import type { Scope } from "../state/scope";
import { baseTip, isBehind, mergedTree, pullCommits } from "./changes";
import { markMerged } from "./mark-merged";
import { allowedMethods, whyNotMergeable } from "./mergeability";

export interface MergeRequest {
  method: MergeMethod;
  sha?: string;
  title?: string;
  message?: string;
}

const METHOD_NAMES = { merge: "Merge commits", squash: "Squash merges", rebase: "Rebase merges" };

export function mergePull(scope: Scope, issue: Pull, request: MergeRequest): string {
  const { pull } = issue;
  const repo = repoOf(scope, issue);
  const rules = rulesFor(repo, pull.base);
  requireRole(scope, repo, "write");
  if (issue.state === "open" && request.sha && request.sha !== pull.headSha)
    throw new Refusal(409, "Head branch was modified. Review and try the merge again.");
  const obstacle = whyNotMergeable(scope, issue);
  if (obstacle) throw new Refusal(405, obstacle);
  if (rules?.mergeQueue) throw new Refusal(405, "Changes must be made through the merge queue");
  if (!allowedMethods(repo, pull.base).includes(request.method))
    throw new Refusal(405, `${METHOD_NAMES[request.method]} are not allowed on this repository.`);
  if (request.method === "rebase" && rules?.signedCommits)
    throw new Refusal(
      405,
      "Base branch requires signed commits. Rebase merges cannot be automatically signed by GitHub",
    );
  const sha = buildMerge(scope, issue, request);
  if (!sha) throw new Refusal(405, "This branch can't be rebased");
  landMerge(scope, issue, sha);
  return sha;
}

/** Writes the commits that merging would put on the base, and returns the last, or null on a conflict. */
export function buildMerge(
  scope: Scope,
  issue: Pull,
  { method, title, message }: MergeRequest,
): string | null {
  if (method === "rebase") return rebase(scope, issue);
  const tree = mergedTree(scope, issue);
  if (!tree) return null;
  const base = baseTip(scope, issue);
  const [defaultTitle, defaultMessage] = defaultText(scope, issue, method);
  return writeCommit(scope, repoOf(scope, issue), {
    tree,
    parents: method === "merge" ? [base, issue.pull.headSha] : [base],
    message: `${title ?? defaultTitle}\n\n${message ?? defaultMessage}`.trim(),
    author: identityOf(method === "squash" ? issue.author : scope.actor),
    signed: true,
  });
}

export function landMerge(scope: Scope, issue: Pull, sha: string): void {
  const { base, head, headRepoId } = issue.pull;
  const repo = repoOf(scope, issue);
  markMerged(scope, issue, sha, baseTip(scope, issue));
  moveRef(scope, repo, `refs/heads/${base}`, sha);
  if (repo.deleteBranchOnMerge && headRepoId === repo.id && head !== repo.defaultBranch)
    moveRef(scope, repo, `refs/heads/${head}`, null);
}

export function updateBranch(scope: Scope, issue: Pull, expectedSha: string | undefined): void {
  const { head, headRepoId, headSha, base } = issue.pull;
  const repo = repoOf(scope, { repoId: headRepoId });
  if (issue.state === "closed" || !branchSha(scope, headRepoId, head))
    throw new Refusal(422, "Pull request is closed");
  if (expectedSha && expectedSha !== headSha)
    throw new Refusal(422, "expected head sha didn't match current head ref.");
  if (!isBehind(scope, issue)) throw new Refusal(422, "There are no new commits on the base branch.");
  const tree = mergedTree(scope, issue);
  if (!tree) throw new Refusal(422, "merge conflict between base and head");
  const message = `Merge branch '${base}' into ${head}`;
  pushRef(
    scope,
    repo,
    `refs/heads/${head}`,
    writeCommit(scope, repo, { tree, parents: [headSha, baseTip(scope, issue)], message, signed: true }),
  );
}

function defaultText(
  scope: Scope,
  issue: Pull,
  method: "merge" | "squash",
): [title: string, message: string] {
  const { head, headRepoId } = issue.pull;
  if (method === "merge")
    return [
      `Merge pull request #${issue.number} from ${repoOf(scope, { repoId: headRepoId }).owner}/${head}`,
      issue.title,
    ];
  const messages = pullCommits(scope, issue).map((sha) => scope.git(issue.repoId).commit(sha).message);
  if (messages.length !== 1)
    return [`${issue.title} (#${issue.number})`, messages.map((text) => `* ${text}`).join("\n\n")];
  const [subject, ...rest] = messages.join("").split("\n");
  return [`${subject} (#${issue.number})`, rest.join("\n").trim()];
}

function rebase(scope: Scope, issue: Pull): string | null {
  const store = scope.git(issue.repoId);
  let tip = baseTip(scope, issue);
  for (const commit of pullCommits(scope, issue).map((sha) => store.commit(sha))) {
    if (commit.parents.length > 1) continue;
    const tree = store.differ.pickedTree(store.commit(tip).tree, commit.sha);
    if (!tree) return null;
    tip = store.writeCommit({
      ...commit,
      tree,
      parents: [tip],
      committer: identityOf(scope.actor),
      signature: null,
    });
  }
  return tip;
}
