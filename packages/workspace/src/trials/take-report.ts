import { constants } from "node:fs";
import { readFile, realpath, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { TrialFolder } from "@checkweigh/engine";
import { statOf } from "../disk/files";
import { readJunit } from "./junit";

const MOST_BYTES = 20 * 1024 * 1024;

/** The program that wrote the report has ended, so what is checked here stays true while it is read. */
export async function takeReport(root: string, path: string): ReturnType<TrialFolder["takeReport"]> {
  const file = join(await realpath(dirname(root)), basename(root), path);
  const folder = await realpath(dirname(file)).catch(() => null);
  if (folder !== null && folder !== dirname(file)) return { problem: "lies behind a link" };
  const stats = await statOf(file);
  if (!stats) return { problem: "is missing" };
  if (!stats.isFile()) return { problem: "is not a plain file" };
  try {
    if (stats.size > MOST_BYTES) return { problem: "is larger than 20 MB" };
    const flag = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
    return { cases: await readJunit(await readFile(file, { flag })) };
  } catch (error) {
    return { problem: `cannot be read: ${(error as Error).message.slice(0, 200).replace(/\.$/, "")}` };
  } finally {
    await rm(file, { force: true });
  }
}
