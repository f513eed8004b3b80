import { entryOf } from "./inbox";
import type { Ending } from "./life";
import type { WaitReason } from "./plan/wait";
import type { ItemState } from "./state";

/** Why an item that is not over makes no progress. */
export const HALTS = ["held", "stuck", "asking", "stopped", "rejected", "paused", "shadow"] as const;
export type Halt = (typeof HALTS)[number];

/** The ending `closed` also covers a removed label and a closed pull request, which leave the issue open. */
const STANDINGS_AT_END = {
  merged: "merged",
  completed: "completed",
  closed: "calledOff",
  abandoned: "abandoned",
  gone: "gone",
  disconnected: "disconnected",
} as const satisfies Record<Ending, string>;

export const END_STANDINGS: string[] = Object.values(STANDINGS_AT_END);

const HALTING_WAITS: Partial<Record<WaitReason, Halt>> = {
  parked: "stopped",
  rejected: "rejected",
  paused: "paused",
  shadow: "shadow",
};

/** The one word for an item on every screen, in the CLI and in the API: how it ended, what halts it, or else its stage. */
export function standingOf(state: ItemState): string {
  const { life, hold, wait, stage } = state;
  if (hold) return "held";
  if (life.status === "over") return STANDINGS_AT_END[life.ending];
  if (life.status === "parked") return life.needsAttention ? "stuck" : "stopped";
  const asked = entryOf(state)?.kind;
  if (asked === "stuck") return "stuck";
  if (asked === "question") return "asking";
  return (wait && HALTING_WAITS[wait.reason]) ?? (life.status === "unstarted" ? "notStarted" : stage);
}
