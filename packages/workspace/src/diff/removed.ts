import type { Mirror } from "../mirror/mirror";

/** The commits that `wereOnBase` and the heads both hold, and `base` does not. */
export async function countRemoved(
  mirror: Mirror,
  base: string,
  heads: string[],
  wereOnBase: string[],
): Promise<number> {
  // The heads have been fetched, so a commit that the mirror lacks is one that they do not hold.
  const countWithout = async (others: string[]): Promise<number> =>
    Number(await mirror.line(["rev-list", "--count", "--ignore-missing", ...wereOnBase, "--not", ...others]));
  const removed = await countWithout([base]);
  return removed > 0 ? removed - (await countWithout([base, ...heads])) : 0;
}
