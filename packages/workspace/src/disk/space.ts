import { mkdir, rm, statfs, writeFile } from "node:fs/promises";
import { constants } from "node:os";
import { join } from "node:path";
import type { DiskTrouble } from "@checkweigh/engine";
import { statOf } from "./files";

const MB = 2 ** 20;
const FULL_BYTES = 32 * MB;
const FULL_FILES = 100;
/** Enough for Postgres to begin a segment of its log. It is less than `FULL_BYTES`, so giving it up ends no alarm. */
const RESERVE_BYTES = 20 * MB;

type Room = Record<"bavail" | "bsize" | "blocks" | "files" | "ffree", number>;

/** Nearly full is under a twentieth of the disk, but at least 64 MB and at most 1 GB. */
export function judgeRoom({ bavail, bsize, blocks, files, ffree }: Room): DiskTrouble | null {
  const free = bavail * bsize;
  // Some file systems count no files, and say 0 for both.
  if (files > 0 && ffree < FULL_FILES) return { level: "full", cause: "It has no room for more files." };
  const left = `${Math.floor(free / MB)} MB are free.`;
  if (free < FULL_BYTES) return { level: "full", cause: `No space is left: ${left}` };
  const least = Math.min(Math.max((blocks * bsize) / 20, 64 * MB), 1024 * MB);
  return free < least ? { level: "low", cause: left } : null;
}

/** Null while there is room, and for a folder that has yet to be made. */
export async function readDiskTrouble(dir: string): Promise<DiskTrouble | null> {
  return (await statOf(dir)) && judgeRoom(await statfs(dir));
}

/**
 * Also tries a write, since a quota does not show in the free space. It holds a reserve, and gives it up when the disk
 * is full, so that a database on the same disk can still record the alarm.
 */
export async function guardDisk(dir: string): Promise<DiskTrouble | null> {
  const [reserve, probe] = [join(dir, "disk-reserve"), join(dir, "disk-probe")];
  let trouble: DiskTrouble | null;
  try {
    await mkdir(dir, { recursive: true });
    trouble = await readDiskTrouble(dir);
    await writeFile(probe, Buffer.alloc(8192));
    if (!trouble && !(await statOf(reserve))) await writeFile(reserve, Buffer.alloc(RESERVE_BYTES));
  } catch (error) {
    const { code, errno = 0 } = error as NodeJS.ErrnoException;
    // Node has no name for the error of a spent quota.
    if (code !== "ENOSPC" && -errno !== constants.errno.EDQUOT) throw error;
    trouble = { level: "full", cause: "No space is left, or the quota is spent: a write has failed." };
  }
  await rm(probe, { force: true });
  if (trouble?.level === "full") await rm(reserve, { force: true });
  return trouble;
}
