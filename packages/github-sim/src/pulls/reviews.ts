import { requireRole } from "../accounts/users";
import { requireAuthorOr } from "../issues/lifecycle";
import { issueKey, save, touch } from "../issues/lookup";
import { newPost } from "../issues/posts";
import { repoOf } from "../repos/lookup";
import { nodeId } from "../state/node-id";
import type { Post, Pull, Review, ReviewComment, ReviewThread } from "../state/records";
import { invalid } from "../state/refusal";
import type { Scope } from "../state/scope";
import { pullSummary } from "../views/pull";
import { reviewCommentView, reviewView } from "../views/review";
import { announce } from "../webhooks/announce";
import { pullCommits, pullFiles } from "./changes";

export interface LineComment {
  path: string;
  body: string;
  line?: number;
  position?: number;
}
export interface ReviewFields {
  state: Review["state"];
  body?: string;
  sha?: string;
  comments?: LineComment[];
}

export function submitReview(
  scope: Scope,
  issue: Pull,
  { state, body = "", sha = issue.pull.headSha, comments = [] }: ReviewFields,
): Review {
  if (state !== "COMMENTED" && state !== "PENDING" && issue.author === scope.actor) {
    throw invalid("PullRequestReview", {
      message: `Can not ${state === "APPROVED" ? "approve" : "request changes on"} your own pull request`,
    });
  }
  if (state !== "APPROVED" && state !== "PENDING" && body.trim() === "" && comments.length === 0)
    throw invalid("PullRequestReview", { field: "body", code: "missing_field" });
  if (sha !== issue.pull.headSha && !pullCommits(scope, issue).includes(sha))
    throw invalid("PullRequestReview", { field: "commit_id" });
  const review = addReview(scope, issue, state, body, sha);
  if (state !== "PENDING")
    issue.pull.reviewRequests = issue.pull.reviewRequests.filter(({ login }) => login !== scope.actor);
  for (const { path, body: text, line, position } of comments) {
    if (!pullFiles(scope, issue).some((file) => file.path === path))
      throw invalid("PullRequestReviewComment", { field: "path", message: "Path could not be resolved" });
    const thread = {
      id: scope.db.nextId(),
      path,
      line: line ?? position ?? null,
      sha,
      resolvedBy: null,
      comments: [],
    };
    issue.pull.threads.push(thread);
    addToThread(scope, issue, thread, review, newReviewPost(scope, text));
  }
  return review;
}

/** A reply outside a review makes an empty review of its own, as on GitHub, or joins its author's unsubmitted one. */
export function replyToThread(scope: Scope, issue: Pull, thread: ReviewThread, body: string): ReviewComment {
  const post = newReviewPost(scope, body);
  return addToThread(
    scope,
    issue,
    thread,
    issue.pull.reviews.find(({ state, author }) => state === "PENDING" && author === scope.actor) ??
      addReview(scope, issue, "COMMENTED", "", issue.pull.headSha),
    post,
  );
}

export function isPending({ pull }: Pull, { reviewId }: ReviewComment): boolean {
  return pull.reviews.some(({ id, state }) => id === reviewId && state === "PENDING");
}

/** Only its author sees a review that has not been submitted. */
export function visibleReviews({ actor }: Scope, { pull }: Pull): Review[] {
  return pull.reviews.filter(({ state, author }) => state !== "PENDING" || author === actor);
}

export function visibleComments({ actor }: Scope, issue: Pull, { comments }: ReviewThread): ReviewComment[] {
  return comments.filter((comment) => comment.author === actor || !isPending(issue, comment));
}

export function deleteReviewComment(
  scope: Scope,
  issue: Pull,
  thread: ReviewThread,
  comment: ReviewComment,
): void {
  if (comment.author !== scope.actor) requireRole(scope, repoOf(scope, issue), "write");
  announceOnPull(scope, issue, "pull_request_review_comment", () => ({
    action: "deleted",
    comment: reviewCommentView(scope, issue, thread, comment),
  }));
  thread.comments = thread.comments.filter((other) => other !== comment);
  touch(scope, issue).pull.threads = issue.pull.threads.filter(({ comments }) => comments.length > 0);
}

export function dismissReview(scope: Scope, issue: Pull, review: Review): void {
  review.state = "DISMISSED";
  announceReview(scope, touch(scope, issue), review, "dismissed");
}

export function setResolved(scope: Scope, issue: Pull, thread: ReviewThread, resolved: boolean): void {
  requireAuthorOr(scope, issue, "write");
  if (resolved === (thread.resolvedBy !== null)) return;
  thread.resolvedBy = resolved ? scope.actor : null;
  announceOnPull(scope, save(scope, issue), "pull_request_review_thread", () => ({
    action: resolved ? "resolved" : "unresolved",
    thread: {
      node_id: nodeId("PRRT", issueKey(issue), thread.id),
      comments: thread.comments.map((comment) => reviewCommentView(scope, issue, thread, comment)),
    },
  }));
}

function addReview(scope: Scope, issue: Pull, state: Review["state"], body: string, sha: string): Review {
  const review = { ...newPost(scope, "PullRequestReview", body), state, sha };
  touch(scope, issue).pull.reviews.push(review);
  if (state !== "PENDING") announceReview(scope, issue, review, "submitted");
  return review;
}

function newReviewPost(scope: Scope, body: string): Post {
  if (body.trim() === "") throw invalid("PullRequestReviewComment", { field: "body", code: "missing_field" });
  return newPost(scope, "PullRequestReviewComment", body);
}

function addToThread(
  scope: Scope,
  issue: Pull,
  thread: ReviewThread,
  review: Review,
  post: Post,
): ReviewComment {
  const comment = { ...post, reviewId: review.id };
  thread.comments.push(comment);
  if (review.state === "PENDING") return comment;
  announceOnPull(scope, issue, "pull_request_review_comment", () => ({
    action: "created",
    comment: reviewCommentView(scope, issue, thread, comment),
  }));
  return comment;
}

/** Webhooks spell a review's state in lower case. */
function announceReview(scope: Scope, issue: Pull, review: Review, action: string): void {
  announceOnPull(scope, issue, "pull_request_review", () => ({
    action,
    review: { ...reviewView(scope, issue, review), state: review.state.toLowerCase() },
  }));
}

function announceOnPull(scope: Scope, issue: Pull, event: string, fields: () => object): void {
  announce(scope, event, repoOf(scope, issue), () => ({
    ...fields(),
    pull_request: pullSummary(scope, issue),
  }));
}
