import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Capture, RepoWorkspace } from "@checkweigh/engine";
import { MARK } from "./marks";

/** By path. A null file is removed. */
export type Files = Record<string, string | null>;

/** The change that gives `base` these files. */
export async function writeFiles(git: RepoWorkspace, base: string, files: Files): Promise<Capture> {
  const worktree = await git.checkout(MARK, { base, mergeParent: null, carry: null });
  for (const [name, text] of Object.entries(files)) {
    const path = join(worktree.path, name);
    await mkdir(dirname(path), { recursive: true });
    await (text === null ? rm(path, { force: true }) : writeFile(path, text));
  }
  return worktree.capture();
}
