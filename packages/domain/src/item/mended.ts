import { hashOf } from "../words/hash";
import { entryOf } from "./inbox";
import { afterRetry } from "./plan/rejection";
import type { ItemState } from "./state";

/** What a run's failure begins with when a set-up script ended it. */
export const SET_UP_FAILED = "Set-up ";

/** What an admin has just saved. */
export type Remedy = "secret" | "credential";

/** The id of the inbox entry at which the item is stuck, if the remedy may have removed its cause. */
export function entryMendedBy(state: ItemState, remedy: Remedy): string | null {
  const entry = entryOf(state);
  // Trying again also lifts rejections, which only a person may ask for.
  if (entry?.kind !== "stuck" || hashOf(afterRetry(state.rejections)) !== hashOf(state.rejections))
    return null;
  const lastFailure = state.runs.at(-1)?.report?.failure?.message;
  const isStoppedByIt =
    remedy === "credential"
      ? state.wait?.reason === "refused"
      : state.wait?.reason === "limit" &&
        state.setbacks.failures > 0 &&
        lastFailure?.startsWith(SET_UP_FAILED);
  return isStoppedByIt ? entry.id : null;
}
