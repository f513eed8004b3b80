import { isHandled, recordId, type HandledId } from "../item/handled";
import type { PlanInput } from "../item/plan/input";
import { markerOf, withoutMarker } from "../rules/marks/markers";
import type { Feedback } from "../rules/prompts/feedback";
import { paragraphs } from "../rules/prompts/parts";
import { isAfter } from "../words/instant";
import type { Comment, Person } from "../words/snapshot/people";
import type { PullRequest, Review, ReviewThread } from "../words/snapshot/pull";
import { isListedBot } from "../words/text/mention";
import { hasName } from "../words/text/names";
import { isThreadCommand } from "./review-commands";

/** A hunk ends at the line that was commented on, and in a new file it begins at the top. */
const HUNK_LINES = 40;

/** What reviewers have said that no agent has seen, and the ids that mark it as seen. */
export function newReviewFeedback(
  { snapshot, state, policy }: PlanInput,
  pull: PullRequest,
): { feedback: Feedback[]; ids: HandledId[] } {
  const isHeard = (author: Person): boolean =>
    author.isBot ? isListedBot(policy.reviewBots, author) : author.canWrite;
  // Where the writers are listed, others too may be able to edit a comment of ours.
  const isOurWords = ({ editedAt }: Comment): boolean => !(editedAt && snapshot.repository.writersAreListed);
  const isUnhandled = (said: Comment | Review): boolean => !isHandled(state, recordId(said));
  // Where this log has a record, it decides: a comment made during a run comes before our reply, and is still new.
  const repliedElsewhere = ({ comments }: ReviewThread): Comment[] =>
    comments.every(isUnhandled)
      ? comments.slice(0, comments.findLastIndex((comment) => markerOf(comment)?.startsWith("thread-")) + 1)
      : [];
  const asked = pull.requestedReviewers.map(({ name }) => name);
  // GitHub ends a request when its review comes, so one that stands was made after the work on that review.
  const isAskedAgain = ({ author, at }: Review): boolean =>
    isAfter(state.startedAt ?? at, at) && hasName(asked, author.login);
  const answered = new Set<Comment | Review>([
    ...pull.threads.flatMap(repliedElsewhere),
    ...pull.reviews.filter(isAskedAgain),
  ]);
  const isNew = (said: Comment | Review): boolean => isUnhandled(said) && !answered.has(said);

  const threads = pull.threads
    .filter(({ isResolved }) => !isResolved)
    .map((thread) => ({
      ...thread,
      before: thread.comments.filter((comment) =>
        markerOf(comment) ? isOurWords(comment) : isHeard(comment.author) && !isNew(comment),
      ),
      comments: thread.comments.filter(
        (comment) => isHeard(comment.author) && !markerOf(comment) && !isThreadCommand(comment),
      ),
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
        isMaintainers: !author.isBot,
      })),
      ...threads.map(({ id, path, line, startLine, hunk, before, comments }): Feedback => ({
        kind: "review",
        about: "a review thread",
        text: [
          `${path}${line ? `:${startLine && startLine !== line ? `${startLine}-` : ""}${line}` : ""}`,
          ...comments.filter(isNew).map(({ author, body }) => `${author.login}: ${body}`),
        ].join("\n\n"),
        isMaintainers: comments.filter(isNew).every(({ author }) => !author.isBot),
        context: paragraphs(
          hunk?.split("\n").slice(-HUNK_LINES).join("\n"),
          ...before.map(
            (comment) =>
              `${markerOf(comment) ? "An earlier run" : comment.author.login}: ${withoutMarker(comment.body)}`,
          ),
        ),
        threadId: id,
        head: pull.headSha,
      })),
    ],
    ids: [...requests, ...threads.flatMap(({ comments }) => comments.filter(isUnhandled))].map(recordId),
  };
}
