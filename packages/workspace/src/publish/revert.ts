import type { RepoWorkspace } from "@checkweigh/engine";
import { mergeBaseOf } from "../diff/as-merged";
import type { Mirror } from "../mirror/mirror";
import { draftCommit, makePatch, merge } from "../mirror/trees";

/** Merges into `base` a commit that follows `to` and has the files of `from`, which is what `git revert` does for one commit. */
export async function revert(
  mirror: Mirror,
  base: string,
  from: string,
  to: string,
): ReturnType<RepoWorkspace["revert"]> {
  if ((await mergeBaseOf(mirror, base, to)) !== to) return null;
  const undoing = await draftCommit(mirror, await mirror.treeOf(from), [to]);
  const { tree, conflicts } = await merge(mirror, base, undoing);
  return { tree, conflicts, patch: await makePatch(mirror, base, tree) };
}
