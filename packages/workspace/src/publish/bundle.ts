import type { Bundle } from "@checkweigh/domain";
import { mergeBaseOf } from "../diff/as-merged";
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
    const merged = (await mergeBaseOf(mirror, base, head))
      ? await merge(mirror, tip, head)
      : { tree, conflicts: ["every file, since it shares no history with the default branch"] };
    if (merged.conflicts.length === 0) {
      tree = merged.tree;
      tip = await draftCommit(mirror, tree, [...new Set([tip, head])]);
    }
    steps.push({ head, tree, conflicts: merged.conflicts });
  }
  return { base, baseTree, steps, patch: await makePatch(mirror, base, tree) };
}
