import type { ItemState } from "../state";
import { standingRejection, type Deed } from "./rejection";

/** A reason for which a plan may not go ahead. */
export interface Veto {
  cause: "pause" | "humanOnly" | "closed" | "stop" | "rejection" | "shadow";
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

/** Steps that answer a person, or that clean up after work which is over. None takes the work further. */
const WINDING_DOWN = [
  ...["acceptCommand", "refuseCommand", "reset", "dequeue", "notice", "tellDrop", "rollback", "tidy"],
  ...["finish", "withdraw", "collectBranch", "arrive", "callOff"],
];

/** The steps that each veto lets through. Any other is stopped, so a new kind of step is stopped by default. */
const ALLOWED: Record<Veto["cause"], string[]> = {
  pause: [],
  humanOnly: ["rollback"],
  // The last two close the issue themselves, and have more to do after that.
  closed: [...WINDING_DOWN, "landEmpty", "closeParent"],
  stop: WINDING_DOWN,
  rejection: [],
  shadow: [],
};

/**
 * Whether anyone has said no to this plan. It is asked when the plan is made, again before each of its commands and
 * runs, and for as long as its pull request is in a merge queue.
 */
export function vetoOf(
  deed: Deed,
  { parked, rejections, queued }: Pick<ItemState, "parked" | "rejections" | "queued">,
  { pause, isShadow, objections }: Orders,
): Veto | null {
  // Taking out what we put in a merge queue is how any veto is carried out there.
  if (deed.transition === "dequeue" && queued) return null;
  const rejection = standingRejection(rejections, deed);
  const vetoes: (Veto | null)[] = [
    pause ? { cause: "pause", summary: pause } : null,
    ...objections,
    parked && { cause: "stop", summary: parked.summary },
    rejection ? { cause: "rejection", summary: `${rejection.by} rejected “${rejection.summary}”.` } : null,
    isShadow ? { cause: "shadow", summary: "Shadow mode is on." } : null,
  ];
  return vetoes.find((veto) => veto && !ALLOWED[veto.cause].includes(deed.transition)) ?? null;
}
