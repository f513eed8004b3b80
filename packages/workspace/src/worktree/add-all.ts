import type { Stats } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Refused } from "@checkweigh/engine";
import { statOf } from "../disk/files";
import {
  ABSENT,
  asInput,
  GITLINK,
  indexInfo,
  NO_OBJECT,
  readable,
  RecordReader,
  recordsOf,
  type RawChange,
  type RawPath,
} from "../git/records";
import { tooLarge } from "../mirror/trees";
import { AgentGit, copyIndex } from "./agent-git";
import type { WorktreeFiles } from "./files";

const EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";
/** GitHub takes no larger file. */
const MAX_FILE_BYTES = 100 * 1024 * 1024;

/** What git says of a file that it cannot read, or that is not in its `working-tree-encoding`. */
const REFUSAL = /BOM is (required|prohibited)|failed to encode|encoding .* is not the same|Permission denied/;
const MOST_REFUSALS = 50;

export interface AddOptions {
  /** Stands for the agent's `.git/info/exclude`. */
  exclude: string;
  limitSize: boolean;
  /** Asked of each untracked file. */
  isScratch?(path: RawPath): Promise<boolean>;
}

export interface Added {
  tree: string;
  /** What the agent's own git commands had staged. */
  staged: RawPath[];
  /** The index that holds `tree`, until the next reading. */
  index: string;
  /** Nested repositories that were not staged. */
  nested: RawPath[];
  /** Why git would not store a file, for each that it refused. Those stay as the index had them. */
  refusals: string[];
}

/**
 * The tree that `git add -A` would stage in the agent's repository, leaving out nested repositories that it has not
 * staged. `git add` itself is never used: it starts git inside a submodule, under a configuration that the agent can write.
 */
export async function addAll(files: WorktreeFiles, checkedOut: string, options: AddOptions): Promise<Added> {
  const agent = new AgentGit(files);
  await writeFile(join(files.gitFolder, "info/exclude"), options.exclude, "latin1");
  await writeFile(join(files.gitFolder, "info/attributes"), await agent.text("info/attributes"), "latin1");
  const staging = new Staging(files, await agent.settings(), options);
  const { index } = staging;
  await rm(`${index}.lock`, { force: true });
  try {
    if (await agent.copyIndex(index)) {
      const staged = await staging.adopt(agent, checkedOut);
      return { ...(await staging.addFiles()), staged, index };
    }
  } catch (error) {
    // The agent's index may be damaged, while its files are not. Any other fault shows again below.
    if (error instanceof Refused) throw error;
  }
  await copyIndex(files.index, index);
  return { ...(await staging.addFiles()), staged: [], index };
}

class Staging {
  readonly index: string;

  constructor(
    private readonly files: WorktreeFiles,
    private readonly config: Record<string, string>,
    private readonly options: AddOptions,
  ) {
    this.index = join(files.gitFolder, "staging");
  }

  /** Fetches the contents that the agent staged. An entry whose content cannot be had is read from its file again. */
  async adopt(agent: AgentGit, checkedOut: string): Promise<RawPath[]> {
    const staged = (await this.changes("diff-index", "--cached", checkedOut)).filter(
      ({ mode }) => mode !== ABSENT,
    );
    let lacking = await this.lacking(staged.filter(({ mode }) => mode !== GITLINK));
    if (lacking.length > 0) {
      await agent.importObjects(lacking.map(({ sha }) => sha)).catch(() => undefined);
      lacking = await this.lacking(lacking);
    }
    await this.setEntries(lacking.map((entry) => ({ ...entry, sha: EMPTY_BLOB })));
    return staged.map(({ path }) => path);
  }

  async addFiles(): Promise<Pick<Added, "tree" | "nested" | "refusals">> {
    const paths = await this.changedFiles();
    const nested = [];
    for (const path of recordsOf(await this.git(["ls-files", "-z", "--others", "--exclude-standard"]))) {
      // Git lists a nested repository as `folder/`.
      if (path.endsWith("/")) nested.push(path.slice(0, -1));
      else if (!(await this.options.isScratch?.(path))) paths.push(path);
    }
    if (this.options.limitSize) for (const path of paths) await this.refuseIfHuge(path);
    const refusals: string[] = [];
    if (paths.length > 0) await this.update(paths, refusals);
    return { tree: (await this.git(["write-tree"])).toString().trim(), nested, refusals };
  }

  /** One file that git refuses fails the whole call, so it is found by halves, and the rest are kept. */
  private async update(paths: RawPath[], refusals: string[]): Promise<void> {
    try {
      await this.git(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], asInput(paths));
    } catch (error) {
      const { message } = error as Error;
      if (!REFUSAL.test(message) || refusals.length >= MOST_REFUSALS) throw error;
      if (paths.length === 1) return void refusals.push(message.replace(/^git update-index failed: /, ""));
      const half = Math.ceil(paths.length / 2);
      for (const part of [paths.slice(0, half), paths.slice(half)]) await this.update(part, refusals);
    }
  }

  /** Drops from the index what is gone, and returns the rest that may differ. */
  private async changedFiles(): Promise<RawPath[]> {
    const changed = new Set<RawPath>();
    const gone = [];
    for (const { path, status, mode, oldMode } of await this.changes("diff-files")) {
      const stats = status === "D" ? null : await this.statInside(path);
      const isSubmodule = mode === GITLINK && oldMode === GITLINK;
      if (stats?.isFile() || stats?.isSymbolicLink() || (stats && isSubmodule)) changed.add(path);
      else gone.push({ path, mode: ABSENT, sha: NO_OBJECT });
    }
    await this.setEntries(gone);
    return [...changed];
  }

  private async lacking(entries: RawChange[]): Promise<RawChange[]> {
    if (entries.length === 0) return [];
    const input = entries.map(({ sha }) => `${sha}\n`).join("");
    const types = await this.files.mirror.line(["cat-file", "--batch-check=%(objecttype)"], { input });
    const found = types.split("\n");
    return entries.filter((_, at) => found[at] !== "blob");
  }

  private async changes(command: string, ...args: string[]): Promise<RawChange[]> {
    return new RecordReader(
      await this.git([command, "--raw", "-z", "--ignore-submodules=dirty", ...args]),
    ).changes();
  }

  private async setEntries(entries: Pick<RawChange, "mode" | "sha" | "path">[]): Promise<void> {
    if (entries.length > 0) await this.git(["update-index", "-z", "--index-info"], indexInfo(entries));
  }

  /** Null also for a path that leads through a link. */
  private async statInside(path: RawPath): Promise<Stats | null> {
    const names = path.split("/");
    for (let depth = 1; depth < names.length; depth++) {
      const folder = await statOf(this.files.onDisk(names.slice(0, depth).join("/")));
      if (!folder?.isDirectory()) return null;
    }
    return statOf(this.files.onDisk(path));
  }

  private async refuseIfHuge(path: RawPath): Promise<void> {
    const size = (await statOf(this.files.onDisk(path)))?.size ?? 0;
    if (size > MAX_FILE_BYTES) throw tooLarge(`${readable(path)} is over the limit of 100 MB for a file.`);
  }

  private git(args: string[], input?: Buffer): Promise<Buffer> {
    return this.files.git(args, { env: { GIT_INDEX_FILE: this.index }, config: this.config, input });
  }
}
