import type { BodyEdit } from "../../rules/body/body-edit";
import { readTodos, type Todo } from "../../rules/body/parse";
import { applyBodyEdits } from "../../rules/body/splice";
import { todosWithCopies, withCopies } from "../../rules/body/todo-copies";
import type { Command } from "../../rules/commands/catalog";
import { isProgressMarker, markerOf, PROGRESS_MARKER, withoutMarker } from "../../rules/marks/markers";
import { hashOf } from "../../words/hash";
import type { Issue } from "../../words/snapshot/issue";
import type { Comment } from "../../words/snapshot/people";
import { tickedTodos } from "./attempt/account";
import { pinnedOf } from "./intake/state";
import type { IssueInput } from "./snapshot";
import { structureOf } from "./tree";

// On a forge with no edit history, one comment of ours holds the sections that we would otherwise keep in the body.

const OPENING = "Checkweigh keeps its record of this issue here, and leaves the description alone.";

export function progressComment({ comments }: Issue): Comment | undefined {
  return comments.find((comment) => isProgressMarker(markerOf(comment)));
}

function pinnedTodos({ state }: IssueInput): Todo[] {
  return readTodos(pinnedOf(state.work.intake)?.body ?? "");
}

/** The comment's text, with the todos of the description as it was last pinned. */
function progressText(input: IssueInput): string {
  const posted = progressComment(input.snapshot.issue);
  return withCopies(posted ? withoutMarker(posted.body) : OPENING, pinnedTodos(input), input.now);
}

export function progressTodos(input: IssueInput): Todo[] {
  const originals = pinnedTodos(input);
  const posted = progressComment(input.snapshot.issue);
  if (!posted) return originals;
  const todos = todosWithCopies(progressText(input), originals);
  // Where more than writers can edit the comment, its ticks count, and no words that only it holds.
  const isKnown = (todo: Todo): boolean => todo.checked || originals.some(({ text }) => text === todo.text);
  return posted.author.canWrite ? todos : todos.filter(isKnown);
}

/** Null if the comment shows these edits already, or if it or the pinned description cannot be read. */
export function progressWrite(input: IssueInput, wanted: BodyEdit[]): Command | null {
  const { snapshot, state, now } = input;
  const posted = progressComment(snapshot.issue);
  const before = posted ? withoutMarker(posted.body) : "";
  const pinned = pinnedOf(state.work.intake)?.body ?? "";
  if (!structureOf(before) || !structureOf(pinned)) return null;
  // A comment that was deleted comes back with the todos that are done.
  const done = posted ? [] : tickedTodos(state.work.attempt);
  const edits: BodyEdit[] = done.length > 0 ? [{ kind: "tick", todos: done }, ...wanted] : wanted;
  const body = applyBodyEdits(progressText(input), edits, now);
  if (body === before) return null;
  // Each write has a marker of its own, by which it is verified. The time in a new row is no part of that.
  const marker = `${PROGRESS_MARKER}${hashOf([posted?.body ?? "", pinned, edits]).slice(0, 10)}`;
  const message = { marker, body, edits, about: "its todos and history" };
  return posted
    ? { kind: "github.editComment", commentId: posted.id, ...message }
    : { kind: "github.comment", issue: snapshot.issue.number, ...message };
}
