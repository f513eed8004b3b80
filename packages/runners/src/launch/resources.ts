import { readdir, readFile, stat, statfs } from "node:fs/promises";
import { setTimeout as pause } from "node:timers/promises";
import type { Launch } from "@checkweigh/engine";
import { execa } from "execa";

export type Resources = NonNullable<Launch["resources"]>;
export type Resource = keyof Resources;

const TREE_POLL_MS = 200;
const DISK_POLL_MS = 1000;
/** One of a tree's first few processes is inside the sandbox, so its `/proc/PID/root` shows the sandbox's folders. */
const FIRST_PROCESSES = 4;
const TMPFS = 0x01021994;

/** Only Linux shows a process's children and memory cheaply enough to poll. */
export function canWatch({ memoryMb, processes }: Resources): boolean {
  return process.platform === "linux" || (!memoryMb && !processes);
}

/** A folder that an earlier run left too large does not count, or no agent would live long enough to clear it. */
export async function withRoomToClear(
  resources: Resources | undefined,
  folder: string,
): Promise<Resources | undefined> {
  if (!resources?.workspaceMb) return resources;
  const foundMb = (await diskKb([folder])) / 1024;
  return foundMb > resources.workspaceMb
    ? { ...resources, workspaceMb: foundMb + resources.workspaceMb }
    : resources;
}

/** Polls a program's use until `signal` aborts. Between two polls it can pass a limit by as much as it is able to. */
export function watchResources(
  { memoryMb, processes, workspaceMb }: Resources,
  { leader, folders }: { leader: number; folders: string[] },
  signal: AbortSignal,
  onPassed: (resource: Resource) => void,
): void {
  /** A look that takes long is made less often. */
  async function poll(intervalMs: number, look: () => Promise<Resource | null>): Promise<void> {
    for (
      let tookMs = 0;
      await pause(Math.max(intervalMs, 4 * tookMs), true, { signal }).catch(() => false);
    ) {
      const began = performance.now();
      const passed = await look();
      if (passed) return onPassed(passed);
      tookMs = performance.now() - began;
    }
  }

  if (memoryMb || processes) {
    void poll(TREE_POLL_MS, async () => {
      const tree = await treeOf(leader, processes ?? Infinity);
      if (processes && tree.size > processes) return "processes";
      return memoryMb && (await residentKb(tree)) + (await inMemoryFoldersKb(tree)) > memoryMb * 1024
        ? "memoryMb"
        : null;
    });
  }
  if (workspaceMb)
    void poll(DISK_POLL_MS, async () => {
      const usedKb =
        (await diskKb(folders)) + (await inMemoryFoldersKb(await treeOf(leader, FIRST_PROCESSES)));
      return usedKb > workspaceMb * 1024 ? "workspaceMb" : null;
    });
}

/** A process can end at any moment, and then has nothing to show. */
function readProc(path: string): Promise<string> {
  return readFile(`/proc/${path}`, "latin1").catch(() => "");
}

/** In the sandbox a daemon becomes a child of its first process, so this finds those too. */
async function treeOf(leader: number, most: number): Promise<Set<string>> {
  const tree = new Set([String(leader)]);
  for (const pid of tree) {
    if (tree.size > most) break;
    const threads = await readdir(`/proc/${pid}/task`).catch(() => []);
    const lists = await Promise.all(threads.map((thread) => readProc(`${pid}/task/${thread}/children`)));
    for (const child of lists.join(" ").match(/\d+/g) ?? []) tree.add(child);
  }
  return tree;
}

async function residentKb(tree: Set<string>): Promise<number> {
  let total = 0;
  for (const pid of tree) total += Number(/^VmRSS:\s*(\d+)/m.exec(await readProc(`${pid}/status`))?.[1] ?? 0);
  return total;
}

/** The sandbox's own `/tmp` and `/dev` hold their files in memory, which counts toward no process. */
async function inMemoryFoldersKb(tree: Set<string>): Promise<number> {
  const usedKb = async (pid: string, folder: string): Promise<number> => {
    const inside = `/proc/${pid}/root${folder}`;
    const [theirs, ours, { type, blocks, bfree, bsize }] = await Promise.all([
      stat(inside),
      stat(folder),
      statfs(inside),
    ]);
    return type === TMPFS && theirs.dev !== ours.dev ? ((blocks - bfree) * bsize) / 1024 : 0;
  };
  const seen = await Promise.all(
    [...tree].slice(0, FIRST_PROCESSES).map((pid) =>
      Promise.all([usedKb(pid, "/tmp"), usedKb(pid, "/dev")]).then(
        ([tmp, dev]) => tmp + dev,
        () => 0,
      ),
    ),
  );
  return Math.max(0, ...seen);
}

async function diskKb(folders: string[]): Promise<number> {
  const { stdout } = await execa("du", ["-skc", ...folders], { reject: false });
  return parseInt(stdout.split("\n").at(-1) ?? "");
}
