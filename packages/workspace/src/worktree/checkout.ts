import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Start, Worktree } from "@checkweigh/engine";
import { summarize } from "../diff/summary";
import { statOf } from "../disk/files";
import { attach } from "../lfs/attached";
import { explainLfsFailure } from "../lfs/filter";
import type { Mirror } from "../mirror/mirror";
import { makePatch } from "../mirror/trees";
import type { Source } from "../sources/sources";
import { AgentHistory } from "./agent-history";
import { giveRepository } from "./agent-repository";
import { Change } from "./change";
import { WorktreeFiles } from "./files";
import { Linked } from "./linked";
import { startTree } from "./start-tree";
import { filesUnlike } from "./unlike";

export async function checkout(
  mirror: Mirror,
  name: string,
  start: Start,
  source: () => Promise<Source>,
): Promise<Worktree> {
  const files = new WorktreeFiles(mirror, name);
  const { tree: checkedOut, conflicts } = await startTree(mirror, start);
  const linked = new Linked(files, source, start, checkedOut);
  await linked.fetch();
  await files.resetTo(checkedOut);
  await giveRepository(files, start, checkedOut);
  await linked.checkOut();
  await mkdir(mirror.layout.cache, { recursive: true });
  const marked =
    conflicts.length > 0 ? (await summarize(mirror, start.base, checkedOut)).conflictMarkers : [];
  const change = new Change(files, checkedOut);
  const history = new AgentHistory(files, start);

  return {
    path: files.path,
    cachePath: mirror.layout.cache,
    readPaths: [join(mirror.layout.mirror, "objects"), ...linked.readPaths],
    unfetched: linked.unfetched,
    hasSubmodules: async () => (await statOf(join(files.path, ".gitmodules"))) !== null,
    unmarkedConflicts: conflicts.filter((path) => !marked.includes(path)),
    tree: checkedOut,
    settle: () => change.settle(),
    stage: () => change.stage(),
    async capture(fromSetUp = [], holdBack = []) {
      const taken = await change.take(fromSetUp).catch(explainLfsFailure(mirror));
      const { tree, objects, heldBack } = await linked.take(taken.tree, holdBack);
      const paths = taken.paths.filter((path) => !heldBack.some((held) => held.path === path));
      const patch = attach(await makePatch(mirror, start.base, tree), objects);
      const diff = await summarize(mirror, start.base, tree);
      return {
        patch,
        tree,
        diff,
        changedSinceCheckout: paths,
        leftOut: taken.leftOut,
        heldBack,
        lfsContents: objects.map(({ content }) => content),
      };
    },
    mergeParent: () => history.mergeParent(),
    undoneBy: (tree) => history.undoneBy(tree),
    setAside: () => history.setAside(),
    filesUnlike: (other) => filesUnlike(files.path, other.path),
  };
}
