import { parkingOf } from "../life";
import type { ItemState } from "../state";
import { SHARED_TRANSITIONS, type Purpose } from "../terms";
import { mergeOf, standingRejection, type Deed } from "./rejection";

/** A reason for which a plan may not go ahead. */
export interface Veto {
  cause: "pause" | "humanOnly" | "closed" | "stop" | "label" | "rejection" | "shadow";
  summary: string;
}

/** What people have said that the item's own events do not hold. */
export interface Orders {
  /** Why the repository, or everything, is paused. */
  pause: string | null;
  isShadow: boolean;
  /** From the forge: a label, a closed issue, or a `/stop` that has not been taken yet. */
  objections: Veto[];
}

export const NO_ORDERS: Orders = { pause: null, isShadow: false, objections: [] };

/** What each veto lets through. It stops every other step. */
const ALLOWED: Record<Veto["cause"], Purpose[]> = {
  pause: [],
  humanOnly: ["rollback"],
  closed: ["rollback", "windDown", "close"],
  stop: ["rollback", "windDown"],
  label: ["rollback", "windDown", "close", "work"],
  rejection: [],
  shadow: [],
};

/** The part of an `ItemKind` that says what its steps are for. */
interface Purposes {
  transitions: Record<string, Purpose>;
  holdsQueuePlace?(state: ItemState): boolean;
}

/**
 * Whether anyone has said no to this plan. It is asked when the plan is made, again before each of its commands and
 * runs, and for as long as its pull request is in a merge queue.
 */
export function vetoOf(
  kind: Purposes,
  deed: Deed,
  state: ItemState,
  { pause, isShadow, objections }: Orders,
): Veto | null {
  // Taking out what we put in a merge queue is how any veto is carried out there.
  if (deed.transition === "dequeue" && kind.holdsQueuePlace?.(state)) return null;
  const shared: Purposes["transitions"] = SHARED_TRANSITIONS;
  const purpose = kind.transitions[deed.transition] ?? shared[deed.transition] ?? "work";
  const parked = parkingOf(state);
  const rejection = standingRejection(state.rejections, deed);
  const vetoes: (Veto | null)[] = [
    pause ? { cause: "pause", summary: pause } : null,
    ...objections,
    parked && { cause: "stop", summary: parked.summary },
    rejection ? { cause: "rejection", summary: `${rejection.by} rejected “${rejection.summary}”.` } : null,
    isShadow ? { cause: "shadow", summary: "Shadow mode is on." } : null,
  ];
  return vetoes.find((veto) => veto && !ALLOWED[veto.cause].includes(purpose)) ?? null;
}

/** The same question about merging this commit, which means the same for every kind of item. */
export function vetoOfMerge(head: string, state: ItemState, orders: Orders): Veto | null {
  return vetoOf({ transitions: {} }, mergeOf(head), state, orders);
}
