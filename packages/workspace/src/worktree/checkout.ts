import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Start, Worktree } from "@checkweigh/engine";
import { summarize } from "../diff/summary";
import type { Mirror } from "../mirror/mirror";
import { makePatch } from "../mirror/trees";
import { giveRepository } from "./agent-repository";
import { Change } from "./change";
import { WorktreeFiles } from "./files";
import { startTree } from "./start-tree";
import { filesUnlike } from "./unlike";

export async function checkout(mirror: Mirror, name: string, start: Start): Promise<Worktree> {
  const files = new WorktreeFiles(mirror, name);
  const { tree: checkedOut, conflicts } = await startTree(mirror, start);
  await files.resetTo(checkedOut);
  await giveRepository(files, start, checkedOut);
  await mkdir(mirror.layout.cache, { recursive: true });
  const marked =
    conflicts.length > 0 ? (await summarize(mirror, start.base, checkedOut)).conflictMarkers : [];
  const change = new Change(files, checkedOut);

  return {
    path: files.path,
    cachePath: mirror.layout.cache,
    readPaths: [join(mirror.layout.mirror, "objects")],
    unmarkedConflicts: conflicts.filter((path) => !marked.includes(path)),
    tree: checkedOut,
    settle: () => change.settle(),
    stage: () => change.stage(),
    async capture(fromSetUp = []) {
      const { tree, paths } = await change.take(fromSetUp);
      const patch = await makePatch(mirror, start.base, tree);
      const diff = await summarize(mirror, start.base, tree);
      return { patch, tree, diff, changedSinceCheckout: paths };
    },
    filesUnlike: (other) => filesUnlike(files.path, other.path),
  };
}
