import { counted } from "../../words/text/counted";
import { clip, oneLine } from "../../words/text/neutralise";
import { fromMaintainer, numbered, paragraphs, untrusted } from "./parts";

export interface Said {
  login: string;
  body: string;
  isMaintainer: boolean;
}

/** A question from before the work began, with a maintainer's answer. */
export interface AnsweredQuestion {
  question: string;
  by: string;
  answer: string;
}

/** What an agent may see of an issue, whatever its role. */
export interface IssueText {
  repo: string;
  /** The branch that the work is to merge into. */
  base: string;
  number: number;
  title: string;
  body: string;
  isMaintainers: boolean;
  /** Who opened it, if it is someone's pull request. */
  adoptedFrom: string | null;
  labels: string[];
  comments: Said[];
  /** What maintainers said with `/pivot`, and with `/fix`. Oldest first. */
  directions: string[];
  requests: string[];
  answers: AnsweredQuestion[];
}

const ROOM_FOR_COMMENTS = 70_000;
const MOST_COMMENTS = 30;

export function task(issue: IssueText): string {
  const { repo, base, number, title, body, adoptedFrom, labels, directions, requests } = issue;
  const name = adoptedFrom ? `Pull request #${number}, by ${adoptedFrom}` : `Issue #${number}`;
  const names = (texts: string[]): string => texts.map((text) => JSON.stringify(oneLine(text))).join(", ");
  return paragraphs(
    `The repository is ${repo}, and the work is for its branch ${names([base])}.${labels.length > 0 ? ` Labels: ${names(labels)}.` : ""}`,
    (issue.isMaintainers ? fromMaintainer : untrusted)(name, `${title}\n\n${body}`.trim()),
    ...quoteComments(issue.comments),
    ...issue.answers.flatMap(({ question, by, answer }) => [
      untrusted("An earlier run asked", question),
      fromMaintainer(`The answer, by ${by}`, answer),
    ]),
    directions.length > 0 &&
      fromMaintainer(
        "Changes of direction. Each outranks the issue, and those before it",
        numbered(directions),
      ),
    requests.length > 0 && fromMaintainer("Further requests, which all still hold", numbered(requests)),
  );
}

/** Those that fit, the last to go first: strangers' go before maintainers', and older before newer. */
export function keptComments(comments: Said[]): Said[] {
  const byWorth = comments.toReversed().sort((a, b) => Number(b.isMaintainer) - Number(a.isMaintainer));
  const kept: Said[] = [];
  let room = ROOM_FOR_COMMENTS;
  for (const comment of byWorth.slice(0, MOST_COMMENTS)) {
    room -= clip(comment.body, ROOM_FOR_COMMENTS).length;
    if (room < 0) break;
    kept.push(comment);
  }
  return kept;
}

/** In the order written. */
export function quoteComments(comments: Said[]): string[] {
  const kept = new Set(keptComments(comments));
  const quoted = comments
    .filter((comment) => kept.has(comment))
    .map(({ login, body, isMaintainer }) =>
      (isMaintainer ? fromMaintainer : untrusted)(`A comment by ${login}`, body),
    );
  const left = comments.length - kept.size;
  return left > 0 ? [...quoted, `Left out for lack of room: ${counted(left, "comment")}.`] : quoted;
}
