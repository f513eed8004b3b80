import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { statOf } from "../disk/files";
import { recordsOf, type RawPath } from "../git/records";
import type { WorktreeFiles } from "./files";
import type { SetUpMemory } from "./memento";

type Ignored = NonNullable<SetUpMemory["ignored"]>;

/** Call after set-up. The ignored files that it wrote are too many to read, so they are known by place and time. */
export async function ignoredFilesOfSetUp(files: WorktreeFiles): Promise<Ignored> {
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const places = recordsOf(await files.git(args));
  // Both times come from the file system, whose clock is coarser than ours.
  const mark = join(files.gitFolder, "set-up-ended");
  await writeFile(mark, "ended\n");
  const [began = 0, ended = 0] = (await Promise.all([files.index, mark].map(statOf))).map(
    (stats) => stats?.ctimeMs,
  );
  return { places, began, ended };
}

/** A test for those of them that nobody has touched since, which stay scratch if the agent stops ignoring them. */
export function scratchTest(
  files: WorktreeFiles,
  { places, began, ended }: Ignored,
): (path: RawPath) => Promise<boolean> {
  const ignored = new Set(places);
  return async (path) => {
    const folders = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
    if (![path, ...folders].some((place) => ignored.has(place))) return false;
    const changedAt = (await statOf(files.onDisk(path)))?.ctimeMs ?? 0;
    return began <= changedAt && changedAt < ended;
  };
}
