import { rename } from "node:fs/promises";
import { join } from "node:path";
import { DAY, MINUTE } from "@checkweigh/domain";
import { RepoName } from "@checkweigh/engine";
import { execa } from "execa";
import { compact } from "../mirror/compact";
import { namesIn, removeAll, statOf } from "./files";
import { folderName, layoutOf, scratchPath, type Layout } from "./layout";

/** Another process may be reading a mirror that was used this lately. */
const IN_USE = 15 * MINUTE;

export async function collect(
  root: string,
  limitBytes: number,
  keep: { repo: string; name: string }[],
): Promise<void> {
  const layouts = [];
  for (const repo of await reposIn(root)) {
    const layout = layoutOf(root, repo);
    const kept = keep.filter((item) => item.repo.toLowerCase() === repo).map(({ name }) => folderName(name));
    await sweep(layout, new Set(kept));
    layouts.push(layout);
  }
  // Compacting is slow, and `keep` goes stale as runs begin, so all the sweeping comes first.
  for (const layout of layouts) await compact(layout);
  if (layouts.length > 0) await trim(layouts, (await sizeOf(root)) - limitBytes, limitBytes);
}

async function reposIn(root: string): Promise<string[]> {
  const repos = [];
  for (const owner of await namesIn(root)) {
    repos.push(...(await namesIn(join(root, owner))).map((name) => `${owner}/${name}`));
  }
  return repos.filter((repo) => RepoName.safeParse(repo).success);
}

async function sweep(layout: Layout, kept: Set<string>): Promise<void> {
  for (const folder of [layout.indexes, layout.trees]) {
    for (const name of await namesIn(folder)) if (!kept.has(name)) await removeAll(join(folder, name));
  }
  for (const name of await namesIn(layout.scratch)) {
    const path = join(layout.scratch, name);
    if (Date.now() - (await modifiedAt(path)) > DAY) await removeAll(path);
  }
  if (Date.now() - (await modifiedAt(layout.spares)) > DAY) await discard(layout, layout.spares);
}

/** What costs least to lose goes first: spare checkouts, idle caches, idle mirrors, then a cache in use that has run away. */
async function trim(layouts: Layout[], excess: number, limitBytes: number): Promise<void> {
  if (excess <= 0) return;
  const byAge = await Promise.all(
    layouts.map(async (layout) => ({ layout, at: await modifiedAt(layout.mirror) })),
  );
  byAge.sort((a, b) => a.at - b.at);
  const isIdle = async ({ trees }: Layout): Promise<boolean> => (await namesIn(trees)).length === 0;
  const passes: [keyof Layout, (layout: Layout, size: number) => Promise<boolean> | boolean][] = [
    ["spares", () => true],
    ["cache", isIdle],
    [
      "mirror",
      async (layout) => (await isIdle(layout)) && Date.now() - (await modifiedAt(layout.mirror)) > IN_USE,
    ],
    ["cache", (_layout, size) => size > limitBytes / 2],
  ];
  for (const [part, mayGo] of passes) {
    for (const { layout } of byAge) {
      const size = await sizeOf(layout[part]);
      if (size === 0 || !(await mayGo(layout, size))) continue;
      await discard(layout, layout[part]);
      excess -= size;
      if (excess <= 0) return;
    }
  }
}

/** Moves the folder aside first, so that nobody finds half of it. */
async function discard(layout: Layout, folder: string): Promise<void> {
  const discarded = scratchPath(layout);
  await rename(folder, discarded).catch(() => undefined);
  await removeAll(discarded);
}

async function modifiedAt(path: string): Promise<number> {
  return (await statOf(path))?.mtimeMs ?? Date.now();
}

/** `du` fails when a file goes while it counts, and still prints the total. */
async function sizeOf(path: string): Promise<number> {
  const { stdout } = await execa("du", ["-sk", path], { reject: false });
  return (parseInt(stdout, 10) || 0) * 1024;
}
