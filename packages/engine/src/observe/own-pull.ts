import {
  descriptionMarker,
  isActive,
  kindOf,
  outcomeOf,
  type BranchReading,
  type ItemState,
} from "@checkweigh/domain";
import type { ForgeRepo } from "../ports/forge";

/**
 * A branch leads to its newest pull request, which may be someone's backport. The item's own takes its place in the
 * reading, unless that was closed, in which case the newer one replaces it.
 */
export async function withOwnPull<Reading extends BranchReading>(
  forge: ForgeRepo,
  state: ItemState,
  reading: Reading,
): Promise<Reading> {
  const { branch, pull: newest } = reading;
  const own = kindOf(state.key).summarise(state).pull;
  const isFollowed = isActive(state) || outcomeOf(state) === "merged";
  if (!isFollowed || !own || !newest || newest.number <= own) return reading;
  const { pull } = await forge.readPull(own);
  if (pull.state === "closed") return reading;
  // A copy that a late write of ours made may be closed with the branch.
  const isCopy = newest.base === pull.base && descriptionMarker(newest.body) !== null;
  const isNeeded = newest.state === "open" && !isCopy;
  return { ...reading, pull, branch: branch && isNeeded ? { ...branch, isTargeted: true } : branch };
}
