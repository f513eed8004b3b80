import type { Instant } from "../words/instant";

export type Ending = "merged" | "completed" | "closed" | "abandoned" | "gone" | "disconnected";

/** Set aside until a person says to try again. */
export interface Parked {
  status: "parked";
  summary: string;
  needsAttention: boolean;
  /** The planner has carried the stop out, and the item has come to rest. */
  isAtRest?: true;
}

/** Something to tell a person once. */
export interface Notice {
  id: string;
  text: string;
  at: Instant;
}

/** An item that is over can be started again. */
export type Life =
  | { status: "unstarted" }
  | { status: "working" }
  | Parked
  | { status: "over"; ending: Ending; notice: Notice | null };

/** How rows and the API say that an item is not being worked on. */
export type Outcome = "unstarted" | Ending;

/** It has started, and is not over. */
export function isActive({ life }: { life: Life }): boolean {
  return life.status === "working" || life.status === "parked";
}

/** Null while it is active. */
export function outcomeOf({ life }: { life: Life }): Outcome | null {
  if (life.status === "over") return life.ending;
  return life.status === "unstarted" ? life.status : null;
}

export function parkingOf({ life }: { life: Life }): Parked | null {
  return life.status === "parked" ? life : null;
}

export function noticeOf({ life }: { life: Life }): Notice | null {
  return life.status === "over" ? life.notice : null;
}
