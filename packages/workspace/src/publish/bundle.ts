import type { Bundle } from "@checkweigh/domain";
import type { Mirror } from "../mirror/mirror";
import { draftCommit, makePatch, merge } from "../mirror/trees";

export async function bundle(
  mirror: Mirror,
  base: string,
  heads: string[],
): Promise<Bundle & { patch: Uint8Array }> {
  const baseTree = await mirror.treeOf(base);
  const steps: Bundle["steps"] = [];
  let [tip, tree] = [base, baseTree];
  for (const head of heads) {
    const merged = await merge(mirror, tip, head);
    if (merged.conflicts.length === 0) {
      tree = merged.tree;
      tip = await draftCommit(mirror, tree, [...new Set([tip, head])]);
    }
    steps.push({ head, tree, conflicts: merged.conflicts });
  }
  return { base, baseTree, steps, patch: await makePatch(mirror, base, tree) };
}
