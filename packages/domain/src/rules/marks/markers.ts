import type { IssueOutline } from "../../words/snapshot/issue";
import type { Comment } from "../../words/snapshot/people";

/** Ends a text with a hidden marker by which we find it again. */
export function withMarker(text: string, marker: string): string {
  return `${text}\n\n<!-- checkweigh:${marker} -->`;
}

export function withoutMarker(text: string): string {
  return hasMarker(text) ? text.slice(0, text.lastIndexOf("<!--")).trimEnd() : text;
}

/** In an issue that we file the marker comes first, since sections are later added at its end. */
export function withLeadingMarker(text: string, marker: string): string {
  return `<!-- checkweigh:${marker} -->\n\n${text}`;
}

/** The markers of the issues that we file. They differ from a comment's or a description's, which a person may paste. */
export const ISSUE_MARKER = /(?:phase|chore|issue)-[\w.:=/+-]+/;

const IN_ISSUE = new RegExp(`(?<!\`)<!-- checkweigh:(${ISSUE_MARKER.source}) -->`);

/** It may be anywhere, since a person can write before it. One in backticks is only quoted. */
export function markerOfIssue({ body, byViewer }: Pick<IssueOutline, "body" | "byViewer">): string | null {
  return byViewer ? (IN_ISSUE.exec(body)?.[1] ?? null) : null;
}

/** Only a hint that a text is ours: anyone can write one. */
export function hasMarker(text: string): boolean {
  return markerIn(text) !== null;
}

function markerIn(text: string): string | null {
  return /(?:^|\n)<!-- checkweigh:([\w.:=/+-]+) -->$/.exec(text.trimEnd().slice(-300))?.[1] ?? null;
}

/** A marker that someone else wrote means nothing. */
export function markerOf({ author, body }: Comment): string | null {
  return author.isViewer ? markerIn(body) : null;
}

/** How the marker of an issue's progress comment begins. The rest differs with each write. */
export const PROGRESS_MARKER = "progress-";

export function isProgressMarker(marker: string | null): boolean {
  return marker?.startsWith(PROGRESS_MARKER) ?? false;
}

export interface MarkedComment {
  comment: Comment;
  /** A later copy of the very same comment is named `marker#id`. */
  marker: string;
  isCopy: boolean;
}

export function markedComments(comments: Comment[]): MarkedComment[] {
  const bodies = new Set<string>();
  return comments.flatMap((comment) => {
    const marker = markerOf(comment);
    if (!marker) return [];
    // The first progress comment may have been edited before its copy arrives.
    const body = isProgressMarker(marker) ? PROGRESS_MARKER : comment.body;
    const isCopy = bodies.has(body);
    bodies.add(body);
    return [{ comment, marker: isCopy ? `${marker}#${comment.id}` : marker, isCopy }];
  });
}
