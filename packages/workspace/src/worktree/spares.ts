import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { namesIn, removeAll, statOf } from "../disk/files";
import { scratchPath } from "../disk/layout";
import { copyIndex } from "./agent-git";
import { isLikeFreshClone } from "./fresh";
import type { WorktreeFiles } from "./files";

// Writing out a large repository takes seconds, and so does deleting it. So a worktree that is no longer needed is put
// back as it was checked out and kept as a spare, and the next one starts from it and writes only what differs.

/** The index of about 700 files. A smaller tree is written out sooner than it is checked. */
const MIN_INDEX_BYTES = 64 * 1024;
const MAX_SPARES = 4;
/** Only the process that last checked a worktree out knows that no program of an earlier run still writes there. */
const THIS_PROCESS = randomUUID();

/** A copy of the index from before any program ran in the folder. Git tells from it which files have been touched since. */
const untouchedIndexOf = ({ gitFolder }: WorktreeFiles): string => join(gitFolder, "untouched");
const userOf = ({ gitFolder }: WorktreeFiles): string => join(gitFolder, "user");

/** Leaves exactly the files of `tree`, and the ignored ones of this worktree's earlier runs. */
export async function writeFiles(files: WorktreeFiles, tree: string, mayBeKept: boolean): Promise<void> {
  const isNew = !(await files.isFolder());
  if (isNew) await takeSpare(files);
  await files.resetTo(tree);
  if (!mayBeKept) await rm(untouchedIndexOf(files), { force: true });
  else if (isNew && (await stat(files.index)).size >= MIN_INDEX_BYTES)
    await copyIndex(files.index, untouchedIndexOf(files));
  await writeFile(userOf(files), THIS_PROCESS);
}

/** Removes the worktree, and keeps its files as a spare if they can be put back exactly. */
export async function retire(files: WorktreeFiles): Promise<void> {
  // Whatever stands in the way, such as a read-only folder, the files are only deleted instead.
  if (await isWorthKeeping(files)) await keepAsSpare(files).catch(() => undefined);
  await files.remove();
}

async function isWorthKeeping(files: WorktreeFiles): Promise<boolean> {
  return (
    (await statOf(untouchedIndexOf(files))) !== null &&
    (await readFile(userOf(files), "utf8").catch(() => null)) === THIS_PROCESS &&
    (await files.isFolder()) &&
    (await namesIn(files.mirror.layout.spares)).length < MAX_SPARES
  );
}

async function keepAsSpare(files: WorktreeFiles): Promise<void> {
  const { layout } = files.mirror;
  await rename(untouchedIndexOf(files), files.index);
  await removeAll(join(files.path, ".git"));
  await files.restore();
  if (!(await isLikeFreshClone(files))) return;

  const draft = scratchPath(layout);
  for (const folder of [draft, layout.spares]) await mkdir(folder, { recursive: true });
  await rename(files.index, join(draft, "index"));
  await rename(files.path, join(draft, "files"));
  await rename(draft, join(layout.spares, randomUUID()));
}

async function takeSpare(files: WorktreeFiles): Promise<void> {
  const { layout } = files.mirror;
  for (const name of await namesIn(layout.spares)) {
    const taken = scratchPath(layout);
    try {
      await rename(join(layout.spares, name), taken);
    } catch {
      // Another checkout was first.
      continue;
    }
    await files.remove();
    for (const folder of [files.gitFolder, layout.trees]) await mkdir(folder, { recursive: true });
    await rename(join(taken, "index"), files.index);
    await rename(join(taken, "files"), files.path);
    return removeAll(taken);
  }
}
