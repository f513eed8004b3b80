import { createReadStream } from "node:fs";
import type { Mirror } from "../mirror/mirror";
import type { Source } from "../sources/sources";
import { requireGitLfs } from "./filter";
import { lfsFilesIn, usesLfs, type LfsFile } from "./pointers";
import { hasObject, storeObject } from "./store";
import { downloadObjects } from "./transfer";

/**
 * Brings into the mirror the objects of `tree`, and of the others that an agent may check files out of. Returns why any
 * of the first's will stay a pointer.
 */
export async function fetchLfsFiles(
  mirror: Mirror,
  source: () => Promise<Source>,
  [tree, ...others]: [string, ...string[]],
): Promise<string[]> {
  if (!(await usesLfs(mirror, tree))) return [];
  await requireGitLfs(mirror);
  const download = async (one: string): Promise<string[]> => {
    const lacking = await lackingOf(mirror, await lfsFilesIn(mirror, one));
    return lacking.length > 0 ? downloadObjects(await source(), lacking) : [];
  };
  const reasons = await download(tree);
  if (reasons.length === 0) for (const other of new Set(others)) await download(other);
  return reasons;
}

/**
 * Brings into the mirror the objects that an agent's own `git add` made, from the files that `copiesOf` names, or else
 * from the server. Returns the pointers that lead nowhere.
 */
export async function gatherObjects(
  mirror: Mirror,
  source: () => Promise<Source>,
  files: LfsFile[],
  copiesOf: (file: LfsFile) => Promise<string[]>,
): Promise<LfsFile[]> {
  for (const file of await lackingOf(mirror, files)) {
    for (const copy of await copiesOf(file)) {
      // A copy that does not match the id is not stored.
      if (!(await hasObject(mirror.layout, file)))
        await storeObject(mirror.layout, file, createReadStream(copy)).catch(() => undefined);
    }
  }
  const lacking = await lackingOf(mirror, files);
  if (lacking.length > 0) await downloadObjects(await source(), lacking);
  return lackingOf(mirror, lacking);
}

async function lackingOf({ layout }: Mirror, files: LfsFile[]): Promise<LfsFile[]> {
  const isHere = await Promise.all(files.map((file) => hasObject(layout, file)));
  return files.filter((_file, index) => !isHere[index]);
}
