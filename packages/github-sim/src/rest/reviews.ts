import { z } from "zod";
import { requireRole } from "../accounts/users";
import type { Reply } from "../http/exchange";
import { requireAuthorOr } from "../issues/lifecycle";
import { isPull, issuesOf } from "../issues/lookup";
import { requestReviewers, withdrawRequests } from "../pulls/review-requests";
import {
  dismissReview,
  replyToThread,
  submitReview,
  visibleComments,
  visibleReviews,
} from "../pulls/reviews";
import type { Pull, Review } from "../state/records";
import { found, Refusal } from "../state/refusal";
import { pullSummary } from "../views/pull";
import { reviewCommentView, reviewView } from "../views/review";
import { userView } from "../views/user";
import { Comment } from "./comments";
import { updatedSince } from "./listing";
import { created, ok, paged, pullOf, type RepoCall, type Routes } from "./route";

const STATES = { APPROVE: "APPROVED", REQUEST_CHANGES: "CHANGES_REQUESTED", COMMENT: "COMMENTED" } as const;

const LineComment = Comment.extend({
  path: z.string(),
  line: z.number().optional(),
  position: z.number().optional(),
  commit_id: z.string().optional(),
});
const NewReview = z.object({
  event: z.enum(["APPROVE", "REQUEST_CHANGES", "COMMENT"]).optional(),
  body: z.string().optional(),
  commit_id: z.string().optional(),
  comments: z.array(LineComment).optional(),
});
const Reviewers = z.object({
  reviewers: z.array(z.string()).default([]),
  team_reviewers: z.array(z.string()).max(0, "Teams are not simulated").optional(),
});

export const reviewRoutes: Routes = {
  "GET /pulls/comments": (call) => listComments(call, issuesOf(call.scope, call.repo).filter(isPull)),
  "GET /pulls/{pull_number}/comments": (call) => listComments(call, [pullOf(call)]),
  "POST /pulls/{pull_number}/comments": (call) => {
    const { in_reply_to } = call.body(z.object({ in_reply_to: z.number().optional() }));
    if (in_reply_to) return reply(call, in_reply_to);
    const issue = pullOf(call);
    const comment = call.body(LineComment);
    submitReview(call.scope, issue, { state: "COMMENTED", sha: comment.commit_id, comments: [comment] });
    const thread = found(issue.pull.threads.at(-1));
    return created(reviewCommentView(call.scope, issue, thread, found(thread.comments[0])));
  },
  "POST /pulls/{pull_number}/comments/{comment_id}/replies": (call) =>
    reply(call, Number(call.param("comment_id"))),
  "GET /pulls/{pull_number}/reviews": (call) => {
    const issue = pullOf(call);
    return paged(call, visibleReviews(call.scope, issue), (review) => reviewView(call.scope, issue, review));
  },
  "POST /pulls/{pull_number}/reviews": (call) => {
    const issue = pullOf(call);
    const { event, body, commit_id: sha, comments } = call.body(NewReview);
    return ok(
      reviewView(
        call.scope,
        issue,
        submitReview(call.scope, issue, { state: event ? STATES[event] : "PENDING", body, sha, comments }),
      ),
    );
  },
  "GET /pulls/{pull_number}/reviews/{review_id}": (call) =>
    ok(reviewView(call.scope, pullOf(call), reviewOf(call))),
  "GET /pulls/{pull_number}/reviews/{review_id}/comments": (call) =>
    listComments(call, [pullOf(call)], reviewOf(call)),
  "PUT /pulls/{pull_number}/reviews/{review_id}/dismissals": (call) => {
    const review = reviewOf(call);
    requireRole(call.scope, call.repo, "write");
    if (review.state === "COMMENTED")
      throw new Refusal(422, "Can not dismiss a commented pull request review");
    dismissReview(call.scope, pullOf(call), review);
    return ok(reviewView(call.scope, pullOf(call), review));
  },
  "GET /pulls/{pull_number}/requested_reviewers": (call) =>
    ok({
      users: pullOf(call).pull.reviewRequests.map(({ login }) => userView(call.scope, login)),
      teams: [],
    }),
  "POST /pulls/{pull_number}/requested_reviewers": (call) => created(changeRequests(call, requestReviewers)),
  "DELETE /pulls/{pull_number}/requested_reviewers": (call) => ok(changeRequests(call, withdrawRequests)),
};

function reviewOf(call: RepoCall): Review {
  return found(
    visibleReviews(call.scope, pullOf(call)).find(({ id }) => id === Number(call.param("review_id"))),
  );
}

function changeRequests(call: RepoCall, change: typeof requestReviewers): object {
  const issue = pullOf(call);
  requireAuthorOr(call.scope, issue, "triage");
  change(call.scope, issue, call.body(Reviewers).reviewers);
  return pullSummary(call.scope, issue);
}

function reply(call: RepoCall, commentId: number): Reply {
  const issue = pullOf(call);
  const thread = found(
    issue.pull.threads.find(({ comments }) => comments.some(({ id }) => id === commentId)),
  );
  return created(
    reviewCommentView(
      call.scope,
      issue,
      thread,
      replyToThread(call.scope, issue, thread, call.body(Comment).body),
    ),
  );
}

function listComments(call: RepoCall, pulls: Pull[], review?: Review): Reply {
  const rows = pulls
    .flatMap((issue) =>
      issue.pull.threads.flatMap((thread) =>
        updatedSince(call, visibleComments(call.scope, issue, thread)).map((comment) => ({
          issue,
          thread,
          comment,
        })),
      ),
    )
    .filter(({ comment }) => !review || comment.reviewId === review.id)
    .sort((a, b) => a.comment.id - b.comment.id);
  if (call.query.sort && call.query.direction === "desc") rows.reverse();
  return paged(call, rows, ({ issue, thread, comment }) =>
    reviewCommentView(call.scope, issue, thread, comment),
  );
}
