import { handledIds } from "../../../item/handled";
import { markerOf } from "../../../rules/marks/markers";
import { paragraphs } from "../../../rules/prompts/parts";
import { hashOf } from "../../../words/hash";
import { elapsed, isAfter, SECOND, type Instant } from "../../../words/instant";
import type { Issue } from "../../../words/snapshot/issue";
import { isAdopted, type IssueInput } from "../snapshot";
import type { IssueDecision } from "../terms";
import { tellOnce } from "../tell-once";
import { pinnedOf } from "./state";
import { isTrusted } from "./text";

// On a forge with no edit history, nothing says who changed an issue's text, or when.

/** A forge stamps an action and the issue that it updates separately, each in whole seconds. */
const STAMP_GAP = SECOND;

/** A pin, by its time, whose issue has been told that an edit was not taken. */
const toldId = handledIds("edited");

export const CHANGED_SINCE =
  "the issue has changed since, and this forge does not show whether its author edited the text. Read it as it is now, then comment `/lfg`.";

function editMarker({ title, body }: Issue, pinnedAt: Instant): string {
  return `edit-${hashOf([title, body, pinnedAt]).slice(0, 10)}`;
}

function isAsPinned({ snapshot: { issue }, state }: IssueInput): boolean {
  const pinned = pinnedOf(state.work.intake);
  return pinned?.title === issue.title && pinned.body === issue.body;
}

/**
 * Whether a stranger may have edited the text between a writer's word at `at` and this reading of it. Only the author
 * and writers can edit, and an edit moves `updatedAt`. So the text stands if the last change is a writer's own action.
 */
export function mayBeUnread(input: IssueInput, at: Instant): boolean {
  const { snapshot, state } = input;
  const { issue } = snapshot;
  if (snapshot.repository.capabilities.editHistory || isAdopted(snapshot)) return false;
  if (isTrusted(issue.author) || isAsPinned(input)) return false;
  const pinned = pinnedOf(state.work.intake);
  const wasPointedOut = issue.comments.some(
    (comment) =>
      pinned && markerOf(comment) === editMarker(issue, pinned.at) && !isAfter(comment.createdAt, at),
  );
  // Our own writes do not count, since nobody read the issue to make them.
  const actions = [
    ...issue.timeline,
    ...issue.comments.map(({ author, createdAt }) => ({ actor: author, at: createdAt })),
  ].filter(({ actor }) => actor.canWrite && !actor.isBot && !actor.isViewer);
  const times = [at, ...actions.map((action) => action.at)];
  return !wasPointedOut && times.every((time) => elapsed(time, issue.updatedAt) > STAMP_GAP);
}

/** Once for each pin, so that nobody can make us fill a thread. */
export function planTellEdit(input: IssueInput): IssueDecision | null {
  const { snapshot, state } = input;
  const pinned = pinnedOf(state.work.intake);
  if (snapshot.repository.capabilities.editHistory || isAdopted(snapshot) || !pinned) return null;
  if (isAsPinned(input)) return null;
  const body = paragraphs(
    "This issue was edited after work on it began, and the edit was not taken: this forge does not show who made it. Agents keep the title and the description as they were.",
    "To take it, someone with write access reads the issue as it is now and comments `/lfg`. If the pull request is finished by then, `/fix` with what to change sends it back to an agent.",
  );
  const message = { marker: editMarker(snapshot.issue, pinned.at), body, about: "why an edit was not taken" };
  return tellOnce(input, "Say that an edit of the issue was not taken", message, toldId(pinned.at));
}
