import type { Capture, HeldBack } from "@checkweigh/engine";
import { summarize } from "../diff/summary";
import { attach } from "../lfs/attached";
import { explainLfsFailure } from "../lfs/filter";
import type { Mirror } from "../mirror/mirror";
import { makePatch } from "../mirror/trees";
import type { Change } from "./change";
import type { Linked } from "./linked";

/** See `Worktree.capture`. `holdBack` is given the tree as the files have it. */
export async function capture(
  { mirror, base, change, linked }: { mirror: Mirror; base: string; change: Change; linked: Linked },
  fromSetUp: string[],
  holdBack: (tree: string) => HeldBack[] | Promise<HeldBack[]>,
): Promise<Capture> {
  const taken = await change.take(fromSetUp).catch(explainLfsFailure(mirror));
  const { tree, objects, heldBack } = await linked.take(taken.tree, await holdBack(taken.tree));
  return {
    patch: attach(await makePatch(mirror, base, tree), objects),
    tree,
    diff: await summarize(mirror, base, tree),
    changedSinceCheckout: taken.paths.filter((path) => !heldBack.some((held) => held.path === path)),
    leftOut: taken.leftOut,
    heldBack,
    lfsContents: objects.map(({ content }) => content),
  };
}
