import { commandIn, type Slash } from "../item/slash/slash";
import type { Command } from "../rules/commands/catalog";
import { markerOf } from "../rules/marks/markers";
import type { Comment } from "../words/snapshot/people";
import type { PullRequest, Review } from "../words/snapshot/pull";

/** In a thread, a `/fix` goes to an agent as any other comment there does. Another command is no request to change code. */
export function isThreadCommand(comment: Comment): boolean {
  const name = commandIn("issue", comment)?.name;
  return name !== undefined && name !== "fix";
}

/** The summary of a review that only comments can be a `/fix` or an `/ask`. */
export function isReviewCommand(review: Review): boolean {
  const name = review.state === "commented" && commandIn("issue", review)?.name;
  return name === "fix" || name === "ask";
}

/** Null for a review's summary, whose reactions are not read. */
export function reactionTo({ name, comment }: Slash, pull: PullRequest | null): Command | null {
  const isReview = pull?.reviews.some(({ id }) => id === comment.id);
  return isReview ? null : { kind: "github.react", subjectId: comment.id, to: `/${name}` };
}

/** The commands in its threads and reviews, with our replies to them, as comments. */
export function reviewCommands({ threads, reviews }: PullRequest): Comment[] {
  return [
    ...threads.flatMap(({ comments }) => comments.filter((one) => isThreadCommand(one) || markerOf(one))),
    ...reviews.filter(isReviewCommand).map(({ id, author, body, at }) => ({
      id,
      author,
      body,
      createdAt: at,
      editedAt: null,
      viewerReacted: false,
    })),
  ];
}
