import { sameName } from "../commands/define";
import type { Comment, Person } from "../snapshot/people";
import type { PullRequest, Review } from "../snapshot/pull";
import { markerOf } from "../trust/markers";
import type { IssueInput } from "./snapshot";
import type { Feedback } from "./work";

/** What reviewers have said that no agent has seen, and the ids that mark it as seen. */
export function newReviewFeedback(
  { state, policy }: IssueInput,
  pull: PullRequest,
): { feedback: Feedback[]; ids: string[] } {
  const bare = (login: string): string => login.replace(/\[bot\]$/i, "");
  const isHeard = (author: Person): boolean =>
    author.isBot ? policy.reviewBots.some((bot) => sameName(bare(bot), bare(author.login))) : author.canWrite;
  const isNew = ({ id }: Comment | Review): boolean => !state.handled.includes(id);

  const threads = pull.threads
    .filter(({ isResolved }) => !isResolved)
    .map((thread) => ({
      ...thread,
      comments: thread.comments.filter((comment) => isHeard(comment.author) && !markerOf(comment)),
    }))
    .filter(({ comments }) => comments.some(isNew));
  const latest = new Map(
    pull.reviews
      .filter((review) => review.state !== "commented")
      .map((review) => [review.author.login, review]),
  );
  const requests = [...latest.values()].filter(
    (review) => review.state === "changesRequested" && isHeard(review.author) && isNew(review),
  );

  return {
    feedback: [
      ...requests.map(({ author, body }): Feedback => ({
        kind: "review",
        about: `changes that ${author.login} asked for`,
        text: body,
      })),
      ...threads.map(({ id, path, line, comments }): Feedback => ({
        kind: "review",
        about: "a review thread",
        text: [
          `${path}${line ? `:${line}` : ""}`,
          ...comments.filter(isNew).map(({ author, body }) => `${author.login}: ${body}`),
        ].join("\n\n"),
        threadId: id,
        head: pull.headSha,
      })),
    ],
    ids: [...requests, ...threads.flatMap(({ comments }) => comments.filter(isNew))].map(({ id }) => id),
  };
}
