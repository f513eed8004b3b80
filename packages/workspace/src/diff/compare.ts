import type { Comparison, DiffSummary } from "@checkweigh/domain";
import type { Mirror } from "../mirror/mirror";
import { asMerged } from "./as-merged";

export async function compare(
  mirror: Mirror,
  base: string,
  head: string,
  summarize: (from: string, to: string) => Promise<DiffSummary>,
): Promise<Comparison> {
  const counts = await mirror.line(["rev-list", "--left-right", "--count", `${base}...${head}`]);
  const [behind = 0, ahead = 0] = counts.split("\t").map(Number);
  if (ahead === 0) {
    return {
      mergeBase: head,
      ahead,
      behind,
      conflicts: [],
      diff: { digest: "", files: [], secrets: [], conflictMarkers: [] },
    };
  }
  const { from, to, mergeBase, conflicts } = await asMerged(mirror, base, head);
  return { mergeBase, ahead, behind, conflicts, diff: await summarize(from, to) };
}
