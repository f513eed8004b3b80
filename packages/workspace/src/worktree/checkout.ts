import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Worktree } from "@checkweigh/engine";
import { summarize } from "../diff/summary";
import { indexInfo, readable, RecordReader, recordsOf } from "../git/records";
import type { Mirror } from "../mirror/mirror";
import { makePatch } from "../mirror/trees";
import { giveRepository } from "./agent-repository";
import { WorktreeFiles } from "./files";
import { startTree, type Start } from "./start-tree";

export async function checkout(mirror: Mirror, name: string, start: Start): Promise<Worktree> {
  const files = new WorktreeFiles(mirror, name);
  const { tree: checkedOut, conflicts } = await startTree(mirror, start);
  await files.resetTo(checkedOut);
  await giveRepository(mirror, files, start.base, checkedOut);
  await mkdir(mirror.layout.cache, { recursive: true });
  const marked =
    conflicts.length > 0 ? (await summarize(mirror, start.base, checkedOut)).conflictMarkers : [];
  let settled = checkedOut;

  return {
    path: files.path,
    cachePath: mirror.layout.cache,
    readPaths: [join(mirror.layout.mirror, "objects")],
    unmarkedConflicts: conflicts.filter((path) => !marked.includes(path)),
    async settle() {
      settled = await files.read({ limitSize: false });
    },
    async capture() {
      const now = await files.read({ limitSize: true });
      const tree = settled === checkedOut ? now : await replay(mirror, settled, now, checkedOut);
      const patch = await makePatch(mirror, start.base, tree);
      const diff = await summarize(mirror, start.base, tree);
      return { patch, tree, diff, changedSinceCheckout: await changedPaths(mirror, checkedOut, tree) };
    },
  };
}

async function changedPaths(mirror: Mirror, from: string, to: string): Promise<string[]> {
  if (from === to) return [];
  return recordsOf(await mirror.run(["diff-tree", "-r", "-z", "--name-only", from, to])).map(readable);
}

/** `onto`, with each file that differs between `from` and `to` as `to` has it. */
async function replay(mirror: Mirror, from: string, to: string, onto: string): Promise<string> {
  if (from === to) return onto;
  const input = indexInfo(new RecordReader(await mirror.run(["diff-tree", "-r", "-z", from, to])).changes());
  return mirror.editTree(onto, (index) =>
    mirror.run(["update-index", "-z", "--index-info"], { ...index, input }),
  );
}
