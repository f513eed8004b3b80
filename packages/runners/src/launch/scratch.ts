import { randomBytes } from "node:crypto";
import { mkdir, readdir, readFile, realpath, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { z } from "zod";
import { identify, isAlive, type ProcessIdentity } from "../process/process-table";
import { endTree } from "../process/process-tree";

/** One launch's own folders. The program may write in the three named ones, and not in `root`. */
export interface Scratch {
  id: string;
  root: string;
  home: string;
  tmp: string;
  /** For files that pass between the program and us. Unlike a folder in `home`, it cannot be swapped for a link. */
  exchange: string;
}

const Identity = z.object({ pid: z.int().min(1), started: z.string() });

export async function withScratch<T>(stateDir: string, use: (scratch: Scratch) => Promise<T>): Promise<T> {
  const id = randomBytes(9).toString("hex");
  await mkdir(join(stateDir, "launches", id), { recursive: true, mode: 0o700 });
  const root = await realpath(join(stateDir, "launches", id));
  try {
    await writeFile(join(root, "worker.json"), JSON.stringify(await identify(process.pid)));
    const folders = { home: join(root, "home"), tmp: join(root, "tmp"), exchange: join(root, "exchange") };
    await Promise.all(Object.values(folders).map((folder) => mkdir(folder)));
    return await use({ id, root, ...folders });
  } finally {
    await removeFolder(root);
  }
}

export async function recordLeader(scratch: Scratch, leader: ProcessIdentity | null): Promise<void> {
  await writeFile(join(scratch.root, "leader.json"), JSON.stringify(leader));
}

/** Ends and removes the launches whose worker is dead. Those of a living worker are left alone. */
export async function reapLaunches(stateDir: string): Promise<void> {
  for (const id of await readdir(join(stateDir, "launches")).catch(() => [])) {
    const root = join(stateDir, "launches", id);
    const worker = await readIdentity(join(root, "worker.json"));
    if (!worker || (await isAlive(worker))) continue;
    await endTree({ mark: id, leader: await readIdentity(join(root, "leader.json")) });
    await removeFolder(root);
  }
}

/** Never throws: what cannot be removed now is tried again by `reapLaunches`. */
export async function removeFolder(path: string): Promise<void> {
  const remove = () => rm(path, { recursive: true, force: true });
  await remove().catch(async () => {
    // Some tools, Go for one, leave folders that their owner may not write.
    await execa("chmod", ["-R", "u+rwX", path], { reject: false });
    await remove().catch(() => undefined);
  });
}

async function readIdentity(path: string): Promise<ProcessIdentity | null> {
  try {
    return Identity.parse(JSON.parse(await readFile(path, "utf8")));
  } catch {
    return null;
  }
}
