import type { Stats } from "node:fs";
import { chmod, lstat, readdir, rm } from "node:fs/promises";
import { join } from "node:path";

/** Does not follow a link. */
export function statOf(path: string | Buffer): Promise<Stats | null> {
  return lstat(path).catch(() => null);
}

export function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch(() => []);
}

/** Also removes read-only folders, such as Go's module cache. Follows no link. */
export async function removeAll(path: string): Promise<void> {
  try {
    await rm(path, { recursive: true, force: true });
  } catch {
    await unlock(path);
    await rm(path, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function unlock(path: string): Promise<void> {
  if (!(await statOf(path))?.isDirectory()) return;
  await chmod(path, 0o700).catch(() => undefined);
  for (const name of await namesIn(path)) await unlock(join(path, name));
}
