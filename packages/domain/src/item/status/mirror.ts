import type { CommandOf } from "../../rules/commands/catalog";
import { markerOf } from "../../rules/marks/markers";
import { approverOf } from "../../rules/risk/risk";
import { hashOf } from "../../words/hash";
import { isAfter, plus, type Instant } from "../../words/instant";
import type { Comment } from "../../words/snapshot/people";
import { neutraliseFor } from "../../words/text/neutralise";
import { entryOf } from "../inbox";
import type { Conversation, ItemKind } from "../kind";
import { isActive } from "../life";
import { ordersIn, type PlanInput } from "../plan/input";
import { vetoOf } from "../plan/veto";
import type { ItemState } from "../state";
import { isUnderWay } from "../step";
import { isAside } from "../terms";
import { offerOf } from "./offer";
import { isStatusMarker, type StatusEvent, type StatusWrite } from "./record";
import { statusText } from "./text";

type StatusCommand = CommandOf<"github.comment" | "github.editComment" | "github.deleteComment">;

export type StatusMove =
  | { kind: "write"; command: StatusCommand; event: StatusEvent }
  /** The last write may yet show. */
  | { kind: "wait"; until: Instant };

/** Writes for one text. Each repeat waits twice as long as the last. */
const MAX_TRIES = 8;

export function statusCommentsIn({ comments }: Conversation): Comment[] {
  return comments.filter((comment) => isStatusMarker(markerOf(comment)));
}

/**
 * The next write that brings the status comment in line with the item; null if none is due. It is no step, because
 * it has to be made while a step waits at the gate. It is recorded first, and repeated until a look shows it.
 */
export function planStatus(kind: ItemKind, input: PlanInput): StatusMove | null {
  const { state, snapshot, capacity, now } = input;
  const { latest, writes } = state.status;
  const places = kind.conversations?.(input) ?? [];
  const home = places.at(-1);
  const posted = places.flatMap(statusCommentsIn);
  const isNeeded =
    needsPerson(state) ||
    (["review", "label"].includes(state.wait?.reason ?? "") && Boolean(kind.hasNewsForReviewers?.(state)));
  if (!home || (!isNeeded && posted.length === 0 && !latest) || !mayWrite(kind, input)) return null;

  const body = neutraliseFor(snapshot.repository.capabilities.closing, statusText(kind, input));
  const offer = offerOf(state);
  const digest = hashOf([body, offer]);
  const sent = latest?.digest === digest ? latest : null;
  if (sent && (sent.isRefused || sent.tries >= MAX_TRIES)) return null;
  const marker = sent?.marker ?? `status-${state.token}-${writes + 1}`;

  // An edit notifies nobody, so a comment on the issue gives way to one on the pull request when a person is needed.
  const kept = statusCommentsIn(home)[0] ?? (isNeeded ? undefined : posted[0]);
  const message = { marker, body, about: "its status" };
  const command = kept
    ? correction(kept, posted, message)
    : isNeeded && ({ kind: "github.comment", issue: home.number, ...message } as const);
  const deed = command && command.kind !== "github.comment" ? hashOf(command) : "post";
  const settled = latest && plus(latest.at, capacity.lagMs * 2 ** (latest.tries - 1));
  const isInFlight = settled && latest.deed === deed && isAfter(settled, now) && (command || !kept);
  if (isInFlight) return { kind: "wait", until: settled };
  if (!command) return null;
  const shownAt = offer && latest?.offer?.hash === offer.hash ? firstShown(latest, posted) : undefined;
  const write = { digest, marker, offer, deed, ...(shownAt && { shownAt }) };
  return {
    kind: "write",
    command,
    event: { type: "status.sent", write, isInherited: !latest && posted.length > 0 },
  };
}

function firstShown({ shownAt, marker }: StatusWrite, posted: Comment[]): Instant | undefined {
  const shown = posted.find((comment) => markerOf(comment) === marker);
  return shownAt ?? shown?.editedAt ?? shown?.createdAt;
}

/** Null if `kept` shows the message and is the only status comment. */
function correction(
  kept: Comment,
  posted: Comment[],
  message: { marker: string; body: string; about: string },
): StatusCommand | null {
  if (markerOf(kept) !== message.marker)
    return { kind: "github.editComment", commentId: kept.id, ...message };
  const spare = posted.find((comment) => comment !== kept);
  return spare
    ? {
        kind: "github.deleteComment",
        commentId: spare.id,
        marker: `${markerOf(spare)}#${spare.id}`,
        on: "issue",
      }
    : null;
}

/** A question has a comment of its own, and so has a hold. */
function needsPerson(state: ItemState): boolean {
  const entry = entryOf(state);
  return isActive(state) && (entry ? entry.kind !== "question" : state.wait?.subject === "draft");
}

function mayWrite(kind: ItemKind, input: PlanInput): boolean {
  const { state, policy } = input;
  const { step, wait, hold } = state;
  // These say nothing of how the item stands.
  const isPassing = wait?.isTransient || wait?.isAside || (isUnderWay(step) && isAside(step.plan));
  if (!state.token || hold || isPassing || approverOf(policy.risk.comment)) return false;
  const deed = { transition: "showStatus", commands: [], restsOn: {} };
  return vetoOf(kind, deed, state, ordersIn(input, kind.objections(input))) === null;
}
