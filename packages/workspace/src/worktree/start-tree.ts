import type { Start, Unpublished } from "@checkweigh/engine";
import type { Mirror } from "../mirror/mirror";
import { applyPatch, draftCommit, merge, parentsOf, type Merged } from "../mirror/trees";

/** Worked out in the mirror, without touching a file. `conflicts` leaves out those that a carry held already. */
export async function startTree(mirror: Mirror, { base, mergeParent, carry }: Start): Promise<Merged> {
  if (!carry) {
    if (mergeParent) return merge(mirror, base, mergeParent);
    return { tree: await mirror.treeOf(base), conflicts: [] };
  }
  const carried = await carryOnto(mirror, base, carry);
  if (!mergeParent || mergeParent === carry.mergeParent) return carried;
  // Naming the carry's own merge parent keeps the conflicts that it resolved from coming back.
  const ours = await draftCommit(mirror, carried.tree, parentsOf({ base, mergeParent: carry.mergeParent }));
  const { tree, conflicts } = await merge(mirror, ours, mergeParent);
  return { tree, conflicts: [...new Set([...carried.conflicts, ...conflicts])] };
}

async function carryOnto(mirror: Mirror, base: string, carry: Unpublished): Promise<Merged> {
  const tree = await applyPatch(mirror, carry);
  if (carry.base === base) return { tree, conflicts: [] };
  // Both sides are put on the carry's base, so only its own changes move, even if history was rewritten.
  const [ours, theirs] = await Promise.all([
    draftCommit(mirror, `${base}^{tree}`, [carry.base]),
    draftCommit(mirror, tree, [carry.base]),
  ]);
  return merge(mirror, ours, theirs);
}
