import { copyFile, link, mkdir, readFile, realpath, rename, rm, utimes } from "node:fs/promises";
import { dirname, join } from "node:path";
import { namesIn, removeAll, statOf } from "../disk/files";
import { scratchPath } from "../disk/layout";
import { recordsOf } from "../git/records";
import type { WorktreeFiles } from "./files";

const MAX_INDEX_BYTES = 500 * 1024 * 1024;
const MAX_TEXT_BYTES = 10 * 1024 * 1024;

/** The settings that change what `git add` stores. None names a program or a file. */
const SETTING =
  /^core\.((autocrlf|filemode|symlinks|ignorecase)(\n(true|false|yes|no|on|off|0|1))?|autocrlf\ninput)$/i;

/**
 * The `.git` that an agent can write, read as data. Git is never pointed at it: plain files are copied out, and
 * whatever is a link, is missing or is damaged counts as absent.
 */
export class AgentGit {
  constructor(private readonly files: WorktreeFiles) {}

  /** One character to a byte. */
  async text(name: string): Promise<string> {
    const path = await this.plainFile(name, MAX_TEXT_BYTES);
    return path ? readFile(path, "latin1").catch(() => "") : "";
  }

  /** False if there is no index, or only the one that the agent was given. */
  async copyIndex(to: string): Promise<boolean> {
    const index = await this.plainFile("index", MAX_INDEX_BYTES);
    if (!index) return false;
    const [theirs, ours] = await Promise.all([readFile(index), readFile(this.files.index)]);
    if (theirs.equals(ours)) return false;
    await copyIndex(index, to);
    // A split index keeps most of its entries in a second file.
    for (const name of await this.namesIn(".", /^sharedindex\.[0-9a-f]{40}$/)) {
      const shared = await this.plainFile(name, MAX_INDEX_BYTES);
      if (shared) await copyFile(shared, join(this.files.gitFolder, name));
    }
    return true;
  }

  async settings(): Promise<Record<string, string>> {
    const input = Buffer.from(await this.text("config"), "latin1");
    if (!/autocrlf|filemode|symlinks|ignorecase/i.test(input.toString())) return {};
    const args = ["config", "--file", "-", "--no-includes", "--list", "-z"];
    const { stdout } = await this.files.mirror.try(args, { input });
    const pairs = recordsOf(stdout)
      .filter((record) => SETTING.test(record))
      .map((record) => record.split("\n"));
    return Object.fromEntries(pairs.map(([key = "", value = "true"]) => [key, value]));
  }

  /** Brings those of the objects that it can into the mirror, which names each by its content and so cannot be misled. */
  importObjects(shas: string[]): Promise<void> {
    const { mirror } = this.files;
    return this.withObjects(async (env) => {
      const input = shas.map((sha) => `${sha}\n`).join("");
      const packed = await mirror.try(["pack-objects", "--stdout", "--window=0", "-q"], { input, env });
      if (packed.exitCode === 0) await mirror.try(["unpack-objects", "-q"], { input: packed.stdout });
    });
  }

  /** With `env`, git in the mirror can read the agent's objects too. What it learns from them is only the agent's word. */
  async withObjects<Result>(read: (env: Record<string, string>) => Promise<Result>): Promise<Result> {
    const quarantine = scratchPath(this.files.mirror.layout);
    try {
      await mkdir(quarantine, { recursive: true });
      for (const folder of await this.namesIn("objects", /^([0-9a-f]{2}|pack)$/)) {
        await mkdir(join(quarantine, folder));
        for (const name of await this.namesIn(`objects/${folder}`, /^[0-9a-f]{38}$|\.(pack|idx)$/)) {
          const path = await this.plainFile(`objects/${folder}/${name}`, Infinity);
          if (path) await link(path, join(quarantine, folder, name));
        }
      }
      return await read({ GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(quarantine) });
    } finally {
      await removeAll(quarantine);
    }
  }

  /** Moves a file of ours in, which replaces a link rather than writing through it. */
  async replace(name: string, from: string): Promise<void> {
    const to = join(this.files.path, ".git", name);
    if (await this.isOwnFolder(dirname(name))) {
      await removeAll(to);
      await rename(from, to);
    }
    await rm(from, { force: true });
  }

  async namesIn(folder: string, pattern: RegExp): Promise<string[]> {
    if (!(await this.isOwnFolder(folder))) return [];
    return (await namesIn(join(this.files.path, ".git", folder))).filter((name) => pattern.test(name));
  }

  async plainFile(name: string, maxBytes: number): Promise<string | null> {
    if (!(await this.isOwnFolder(dirname(name)))) return null;
    const path = join(this.files.path, ".git", name);
    const stats = await statOf(path);
    return stats?.isFile() && stats.size <= maxBytes ? path : null;
  }

  private async isOwnFolder(folder: string): Promise<boolean> {
    const path = join(await realpath(this.files.path), ".git", folder);
    return (await realpath(path).catch(() => null)) === path && Boolean((await statOf(path))?.isDirectory());
  }
}

/** Keeps its time, by which git tells the files that may have changed unnoticed as it was written. */
export async function copyIndex(from: string, to: string): Promise<void> {
  await rm(to, { force: true });
  await copyFile(from, to);
  const seconds = Math.floor(((await statOf(from))?.mtimeMs ?? 0) / 1000);
  await utimes(to, seconds, seconds);
}
