import { rm } from "node:fs/promises";
import { join } from "node:path";
import { namesIn, statOf } from "../disk/files";
import type { Layout } from "../disk/layout";
import { tryGit } from "../git/run-git";
import { FETCHED_REFS } from "./fetcher";

const MAX_PACKS = 50;
const MAX_REFS = 50;
/** Loose objects spread evenly over 256 folders, so one folder stands for all. */
const MAX_LOOSE_PER_FOLDER = 25;

/** Keeps a mirror quick. It drops no object, so worktrees and other processes are safe meanwhile. */
export async function compact({ mirror }: Layout): Promise<void> {
  const packs = (await namesIn(join(mirror, "objects/pack"))).filter((name) => name.endsWith(".pack"));
  const loose = await namesIn(join(mirror, "objects/00"));
  if (packs.length <= MAX_PACKS && loose.length <= MAX_LOOSE_PER_FOLDER) return;

  const refs = await Promise.all(
    (await namesIn(join(mirror, FETCHED_REFS))).map(async (name) => {
      const path = join(mirror, FETCHED_REFS, name);
      return { path, at: (await statOf(path))?.mtimeMs ?? 0 };
    }),
  );
  for (const { path } of refs.sort((a, b) => b.at - a.at).slice(MAX_REFS)) await rm(path, { force: true });
  // If another worker is repacking too, one may fail; the next collection tries again.
  await tryGit(["repack", "-adq", "-n", "--keep-unreachable", "--no-write-bitmap-index"], {
    env: { GIT_DIR: mirror },
  });
}
