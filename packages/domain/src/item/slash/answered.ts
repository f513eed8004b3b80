import { markerOf } from "../../rules/marks/markers";
import { hashOf } from "../../words/hash";
import { isAfter } from "../../words/instant";
import type { Comment } from "../../words/snapshot/people";
import { handledIds, isHandled } from "../handled";
import type { ItemState } from "../state";
import { isAtGate } from "../step";

/** The marker of our reply to a command that was not done. */
export function refusalMarker({ id }: Comment): string {
  return `reply-${hashOf(id).slice(0, 10)}`;
}

export function wasRefused(comment: Comment, comments: Comment[]): boolean {
  const marker = refusalMarker(comment);
  return comments.some((reply) => markerOf(reply) === marker);
}

/** A comment to which this server has begun to react. */
export const reactionId = handledIds("reacted");

/** Taking one of these a second time makes nothing twice and throws nothing away. */
const REPEATABLE = ["lfg", "retry", "stop", "pivot", "fix", "ask"];

/**
 * Whether our reaction shows that a command was taken by a server whose log this is not. With a personal token the
 * maintainer's own 👀 looks the same, so it does not silence a repeatable command given since this log's item began.
 */
export function wasTakenElsewhere(name: string, comment: Comment, state: ItemState): boolean {
  if (!comment.viewerReacted || isHandled(state, reactionId(comment.id))) return false;
  const awaited = isAtGate(state.step) ? state.step.plan.commands : [];
  if (awaited.some((command) => command.kind === "github.react" && command.subjectId === comment.id))
    return false;
  const isWatched = state.startedAt !== null && !isAfter(state.startedAt, comment.createdAt);
  return !(isWatched && REPEATABLE.includes(name));
}
