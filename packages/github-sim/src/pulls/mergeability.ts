import { hasRole } from "../accounts/users";
import { rollupState, unmetChecks } from "../checks/results";
import { repoOf, requiresPull, rulesFor } from "../repos/lookup";
import { hasUnsignedCommits } from "../repos/push-rules";
import type { MergeMethod, Pull, Repo, Review } from "../state/records";
import type { Scope } from "../state/scope";
import { baseTip, isBehind, mergedTree } from "./changes";
import { codeOwners } from "./code-owners";

export type MergeState = "unknown" | "dirty" | "behind" | "blocked" | "unstable" | "clean";

export function allowedMethods(repo: Repo, branch: string): MergeMethod[] {
  return repo.mergeMethods.filter((method) => rulesFor(repo, branch)?.mergeMethods?.includes(method) ?? true);
}

export function latestPerAuthor(reviews: Review[]): Review[] {
  return [...new Map(reviews.map((review) => [review.author, review])).values()];
}

export function opinions(scope: Scope, issue: Pull, { writersOnly }: { writersOnly: boolean }): Review[] {
  return latestPerAuthor(
    issue.pull.reviews.filter((review) => review.state !== "COMMENTED" && review.state !== "PENDING"),
  ).filter(
    (review) =>
      review.state !== "DISMISSED" &&
      (!writersOnly || hasRole(scope, repoOf(scope, issue), "write", review.author)),
  );
}

/** Null where no rule asks for a review, even if someone approved. */
export function reviewDecision(
  scope: Scope,
  issue: Pull,
): "APPROVED" | "CHANGES_REQUESTED" | "REVIEW_REQUIRED" | null {
  const rules = rulesFor(repoOf(scope, issue), issue.pull.base);
  if (!rules || !requiresPull(rules)) return null;
  const reviews = opinions(scope, issue, { writersOnly: true });
  if (reviews.some((review) => review.state === "CHANGES_REQUESTED")) return "CHANGES_REQUESTED";
  const approvers = reviews.map((review) => review.author);
  const owners = rules.requireCodeOwnerReviews ? codeOwners(scope, issue) : [];
  const ownersApprove = owners.every((logins) => logins.some((login) => approvers.includes(login)));
  if (approvers.length < (rules.requiredReviews ?? 0) || !ownersApprove) return "REVIEW_REQUIRED";
  return rules.requiredReviews || owners.length > 0 ? "APPROVED" : null;
}

/** The first rule that stands in the way, other than being behind the base. */
function blockingRule(scope: Scope, issue: Pull): string | undefined {
  const { pull } = issue;
  const repo = repoOf(scope, issue);
  const rules = rulesFor(repo, pull.base);
  if (!rules) return undefined;
  const decision = reviewDecision(scope, issue);
  if (decision === "CHANGES_REQUESTED") return "A reviewer with write access requested changes.";
  if (decision === "REVIEW_REQUIRED")
    return "An approving review is required, by a code owner or a reviewer with write access.";
  if (rules.conversationResolution && pull.threads.some((thread) => !thread.resolvedBy))
    return "All comments must be resolved.";
  if (rules.signedCommits && hasUnsignedCommits(scope, repo, baseTip(scope, issue), pull.headSha))
    return "Commits must have verified signatures.";
  return unmetChecks(scope, repo.id, pull.headSha, rules.requiredChecks ?? [])[0];
}

function mustUpdate(scope: Scope, issue: Pull): boolean {
  const rules = rulesFor(repoOf(scope, issue), issue.pull.base);
  return Boolean(rules?.strict && !rules.mergeQueue && isBehind(scope, issue));
}

export function mergeState(scope: Scope, issue: Pull): MergeState {
  if (issue.state === "closed") return "unknown";
  if (!mergedTree(scope, issue)) return "dirty";
  if (mustUpdate(scope, issue)) return "behind";
  // A restriction blocks it for everyone, also for those who may bypass it.
  if (blockingRule(scope, issue) || rulesFor(repoOf(scope, issue), issue.pull.base)?.onlyUpdatedBy)
    return "blocked";
  return (rollupState(scope, issue.repoId, issue.pull.headSha) ?? "success") === "success"
    ? "clean"
    : "unstable";
}

export function whyNotMergeable(scope: Scope, issue: Pull): string | undefined {
  if (issue.state === "closed" || !mergedTree(scope, issue)) return "Pull Request is not mergeable";
  if (issue.pull.draft) return "Pull Request is still a draft";
  if (mustUpdate(scope, issue)) return "Head branch is not up to date with the base branch.";
  const allowed = rulesFor(repoOf(scope, issue), issue.pull.base)?.onlyUpdatedBy;
  if (allowed && !allowed.includes(scope.actor)) return "Cannot update this protected ref.";
  return blockingRule(scope, issue);
}
