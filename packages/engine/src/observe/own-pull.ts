import { descriptionMarker, kindOf, type BranchReading, type ItemState } from "@checkweigh/domain";
import { Gone } from "../ports/failures";
import type { ForgeRepo } from "../ports/forge";

/**
 * A branch leads to its newest pull request, which may be someone's backport. The item's own takes its place in the
 * reading, unless that was closed or deleted, in which case the newer one replaces it.
 */
export async function withOwnPull<Reading extends BranchReading>(
  forge: ForgeRepo,
  state: ItemState,
  reading: Reading,
): Promise<Reading> {
  const { branch, pull: newest } = reading;
  const own = kindOf(state.key).summarise(state).pull;
  if (!own || !newest || newest.number <= own) return reading;
  const { pull } = await forge.readPull(own).catch((error: unknown) => {
    // Thrown on, this would be taken for the end of the item itself.
    if (error instanceof Gone) return { pull: null };
    throw error;
  });
  if (!pull || pull.state === "closed") return reading;
  // A copy that a late write of ours made may be closed with the branch.
  const isCopy = newest.base === pull.base && descriptionMarker(newest.body) !== null;
  const isNeeded = newest.state === "open" && !isCopy;
  return { ...reading, pull, branch: branch && isNeeded ? { ...branch, isTargeted: true } : branch };
}
