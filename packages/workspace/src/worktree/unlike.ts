import type { Stats } from "node:fs";
import { readFile, readlink } from "node:fs/promises";
import { join } from "node:path";
import { namesIn, statOf } from "../disk/files";

/** A folder that the other side lacks is named in place of its files, if it has more than this. */
const MOST_NAMED_IN_FOLDER = 20;
/** Larger files are told apart by their size alone. */
const MAX_COMPARED_BYTES = 16 * 1024 * 1024;

interface Found {
  path: string;
  changedAt: number;
}

/** What `folder` has that `other` lacks or has otherwise, the most lately changed first. Follows no link. */
export async function filesUnlike(folder: string, other: string): Promise<string[]> {
  async function within(parent: string, isInOther: boolean): Promise<Found[]> {
    const found: Found[][] = [];
    for (const name of await namesIn(join(folder, parent))) {
      if (name !== ".git") found.push(await at(join(parent, name), isInOther));
    }
    return found.flat();
  }

  async function at(path: string, isParentInOther: boolean): Promise<Found[]> {
    const ours = await statOf(join(folder, path));
    const theirs = isParentInOther ? await statOf(join(other, path)) : null;
    if (!ours) return [];
    if (!ours.isDirectory()) {
      const isSame = theirs && (await isAlike(path, ours, theirs).catch(() => false));
      return isSame ? [] : [{ path, changedAt: ours.ctimeMs }];
    }
    if (theirs?.isDirectory()) return within(path, true);
    const inside = await within(path, false);
    const isListed = inside.length > 0 && inside.length <= MOST_NAMED_IN_FOLDER;
    return isListed ? inside : [{ path: `${path}/`, changedAt: ours.ctimeMs }];
  }

  async function isAlike(path: string, ours: Stats, theirs: Stats): Promise<boolean> {
    if (ours.mode !== theirs.mode || ours.size !== theirs.size) return false;
    const [here, there] = [join(folder, path), join(other, path)];
    if (ours.isSymbolicLink()) return (await readlink(here)) === (await readlink(there));
    if (!ours.isFile() || ours.size > MAX_COMPARED_BYTES) return true;
    return (await readFile(here)).equals(await readFile(there));
  }

  const areFolders = (await Promise.all([folder, other].map(statOf))).every((stats) => stats?.isDirectory());
  const found = areFolders ? await within("", true) : [];
  return found.sort((a, b) => b.changedAt - a.changedAt).map(({ path }) => path);
}
