import { wasRefused } from "../item/slash/answered";
import { commandIn } from "../item/slash/slash";
import { markerOf } from "../rules/marks/markers";
import type { Finding } from "../rules/risk/risk";
import { isAfter, type Instant } from "../words/instant";
import type { Comment, Person } from "../words/snapshot/people";
import type { PullRequest } from "../words/snapshot/pull";
import { sameName } from "../words/text/names";
import { clip } from "../words/text/neutralise";
import { isReviewCommand } from "./review-commands";

/** Something that a writer said of the code as it now is. It may be an objection, so a person reads it before a merge. */
export interface Remark {
  /** Changes when the text is edited. */
  id: string;
  message: string;
  /** Absent from those that an earlier release recorded. */
  by?: string;
}

interface Said {
  id: string;
  author: Person;
  body: string;
  at: Instant;
}

const QUOTED_LENGTH = 500;

/** Those that no later approval of their author's has taken back. `seenAt` is when we first saw the head. */
export function remarksOn(pull: PullRequest, seenAt: Instant): Remark[] {
  const changedAt = secondOf(lastChange(pull, seenAt));
  const isApprovedSince = ({ author, at }: Said): boolean =>
    pull.reviews.some(
      (review) =>
        review.state === "approved" && sameName(review.author.login, author.login) && !isAfter(at, review.at),
    );
  return [
    // The forge's times are whole seconds. A comment in the second of the commit counts, to be safe.
    ...pull.comments
      .flatMap((comment) => saidIn(comment, pull.comments))
      .filter(({ at }) => secondOf(at) >= changedAt),
    // A thread's comment in that second does not, because an agent is given every one and the commit may be its answer.
    ...pull.threads
      .flatMap(({ comments }) => comments.flatMap((comment) => saidIn(comment, null)))
      .filter(({ at }) => secondOf(at) > changedAt),
    ...pull.reviews
      .filter((review) => !isReviewCommand(review))
      .filter(
        ({ state, commit, at }) =>
          state === "commented" && (commit === pull.headSha || secondOf(at) > changedAt),
      ),
  ]
    .filter(({ author, body }) => author.canWrite && !author.isBot && body.trim() !== "")
    .filter((said) => !isApprovedSince(said))
    .map(({ id, author, body, at }) => ({
      id: `${id} ${at}`,
      by: author.login,
      message: `${author.login} wrote on #${pull.number}: “${clip(body.trim(), QUOTED_LENGTH)}”`,
    }));
}

export function remarkFinding({ message }: Remark): Finding {
  return { code: "remark", risk: "high", message };
}

/** Nothing for one of our own comments, or for a command. `conversation` is null for a comment in a thread. */
function saidIn(comment: Comment, conversation: Comment[] | null): Said[] {
  const { id, body, createdAt, editedAt } = comment;
  const author = comment.wasWriters ? { ...comment.author, canWrite: true } : comment.author;
  const isCommand = conversation
    ? isOnlyCommand(comment, conversation)
    : commandIn("issue", comment)?.name === "ask";
  return markerOf(comment) || isCommand ? [] : [{ id, author, body, at: editedAt ?? createdAt }];
}

/** A `/reject` that did not count is an objection all the same, and so may be a comment that mentions us in passing. */
function isOnlyCommand(comment: Comment, conversation: Comment[]): boolean {
  const name = commandIn("issue", comment)?.name;
  if (name === "reject") return !wasRefused(comment, conversation);
  return name !== undefined && /^\s*[/@]/.test(comment.body);
}

/** A commit's date is its maker's word, so it counts as no later than the first sign that the head had arrived. */
function lastChange({ changedAt, checks }: PullRequest, seenAt: Instant): Instant {
  return [changedAt, ...(checks ?? []).map(({ startedAt }) => startedAt)].reduce<Instant>(
    (earliest, time) => (time && isAfter(earliest, time) ? time : earliest),
    seenAt,
  );
}

function secondOf(time: Instant): number {
  return Math.floor(Date.parse(time) / 1000);
}
