import { Unavailable, Unrelated } from "@checkweigh/engine";
import type { Mirror } from "../mirror/mirror";
import { merge } from "../mirror/trees";

/** The two sides of a change. `from` is a commit; `to` is a commit or a tree. */
export interface Sides {
  from: string;
  to: string;
  mergeBase: string;
  conflicts: string[];
}

/**
 * What merging `head` would do to `base`. That can differ from the branch's own diff, as when the base has moved a
 * file that the branch edits. A merge with conflicts has no tree yet, so the branch's own diff stands in for it.
 */
export async function asMerged(mirror: Mirror, base: string, head: string): Promise<Sides> {
  const mergeBase = await mergeBaseOf(mirror, base, head);
  if (!mergeBase) {
    throw new Unrelated(
      `${head.slice(0, 7)} shares no history with ${base.slice(0, 7)}. Start the branch again from it.`,
    );
  }
  if (mergeBase === base) return { from: base, to: head, mergeBase, conflicts: [] };
  const { tree, conflicts } = await merge(mirror, base, head);
  return conflicts.length > 0
    ? { from: mergeBase, to: head, mergeBase, conflicts }
    : { from: base, to: tree, mergeBase, conflicts };
}

/** Null if the two share no history. */
export async function mergeBaseOf(mirror: Mirror, base: string, head: string): Promise<string | null> {
  const { exitCode, stdout, stderr } = await mirror.try(["merge-base", base, head]);
  if (exitCode === 0) return stdout.toString().trim();
  if (exitCode !== 1) throw new Unavailable(`git merge-base failed: ${stderr}`);
  return null;
}
