import type { HeldBack } from "@checkweigh/engine";
import type { Mirror } from "../mirror/mirror";
import type { Source } from "../sources/sources";
import { declaredIn, gitlinksIn } from "./declared";
import { isPublished, refresh } from "./upstream";

/** The path and commit of each gitlink of `tree` whose commit none of the `known` trees names. */
export async function movedGitlinks(
  mirror: Mirror,
  tree: string,
  known: string[],
): Promise<[string, string][]> {
  const gitlinks = await Promise.all(known.map((one) => gitlinksIn(mirror, one)));
  const pinned = new Set(gitlinks.flatMap((one) => [...one.values()]));
  return [...(await gitlinksIn(mirror, tree))].filter(([, commit]) => !pinned.has(commit));
}

/**
 * The gitlinks of `tree` that name a commit which the submodule's upstream lacks. Those in `known` trees pass. So does
 * one whose address changes too, since the new upstream is not ours to ask.
 */
export async function unpublishedGitlinks(
  mirror: Mirror,
  tree: string,
  [checkedOut, ...others]: [string, ...string[]],
  sources: Map<string, Source>,
): Promise<HeldBack[]> {
  if (sources.size === 0) return [];
  const held: HeldBack[] = [];
  for (const [path, commit] of await movedGitlinks(mirror, tree, [checkedOut, ...others])) {
    const now = (await declaredIn(mirror, tree)).find((one) => one.path === path);
    const before = (await declaredIn(mirror, checkedOut)).find((one) => one.name === now?.name);
    const source = before?.url === now?.url && before && sources.get(before.path);
    if (!source || (await isPublished(source.mirror, commit))) continue;
    await refresh(source.mirror, source.remote);
    if (!(await isPublished(source.mirror, commit))) held.push({ kind: "unpublishedCommit", path });
  }
  return held;
}
