import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Start, Worktree } from "@checkweigh/engine";
import { summarize } from "../diff/summary";
import { statOf } from "../disk/files";
import type { Mirror } from "../mirror/mirror";
import type { Source } from "../sources/sources";
import { openTrialFolder } from "../trials/folder";
import { AgentHistory } from "./agent-history";
import { giveRepository } from "./agent-repository";
import { capture } from "./capture";
import { Change } from "./change";
import { WorktreeFiles } from "./files";
import { Linked } from "./linked";
import { saveMemento } from "./memento";
import { writeFiles } from "./spares";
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
  // Pointers that stand in for files that could not be fetched must not reach another worktree.
  await writeFiles(files, checkedOut, linked.unfetched.length === 0);
  await giveRepository(files, start, checkedOut);
  await linked.checkOut();
  await mkdir(mirror.layout.cache, { recursive: true });
  const marked =
    conflicts.length > 0 ? (await summarize(mirror, start.base, checkedOut)).conflictMarkers : [];
  const change = new Change(files, checkedOut);
  const history = new AgentHistory(files, start);
  const unmarkedConflicts = conflicts.filter((path) => !marked.includes(path));

  let remembered: string | null = null;
  function remember(run: string): Promise<void> {
    remembered = run;
    const { base, mergeParent, origin } = start;
    const defaultBranch = origin?.defaultBranch ?? null;
    const setUp = change.memory;
    return saveMemento(files, {
      run,
      base,
      mergeParent,
      defaultBranch,
      checkedOut,
      unmarkedConflicts,
      setUp,
    });
  }

  return {
    path: files.path,
    cachePath: mirror.layout.cache,
    readPaths: [join(mirror.layout.mirror, "objects"), ...linked.readPaths],
    unfetched: linked.unfetched,
    hasSubmodules: async () => (await statOf(join(files.path, ".gitmodules"))) !== null,
    unmarkedConflicts,
    tree: checkedOut,
    settle: () => change.settle(),
    remember,
    async stage() {
      await change.stage();
      if (remembered) await remember(remembered);
    },
    capture: (fromSetUp = [], holdBack = []) =>
      capture({ mirror, base: start.base, change, linked }, fromSetUp, () => holdBack),
    mergeParent: () => history.mergeParent(),
    undoneBy: (tree) => history.undoneBy(tree),
    setAside: () => history.setAside(),
    filesUnlike: (other) => filesUnlike(files.path, other.path),
    forTrials: () => openTrialFolder(files),
  };
}
