import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { Refused } from "@checkweigh/engine";
import { removeAll, statOf } from "../disk/files";
import { folderName } from "../disk/layout";
import {
  ABSENT,
  asInput,
  GITLINK,
  indexInfo,
  readable,
  RecordReader,
  recordsOf,
  type RawPath,
} from "../git/records";
import type { Mirror } from "../mirror/mirror";
import { tooLarge } from "../mirror/trees";

const NO_OBJECT = "0".repeat(40);
const EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";
/** GitHub takes no larger file. */
const MAX_FILE_BYTES = 100 * 1024 * 1024;

/**
 * A worktree's files, seen through the mirror and an index of ours. `git add` and `git status` are never used:
 * they start git inside a submodule, under a configuration that the agent can write.
 */
export class WorktreeFiles {
  readonly path: string;
  readonly index: string;
  private readonly indexFolder: string;

  constructor(
    private readonly mirror: Mirror,
    name: string,
  ) {
    this.path = join(mirror.layout.trees, folderName(name));
    this.indexFolder = join(mirror.layout.indexes, folderName(name));
    this.index = join(this.indexFolder, "index");
  }

  /** Leaves exactly the files of `tree`, and ignored ones. */
  async resetTo(tree: string): Promise<void> {
    if (await this.isFolder()) {
      try {
        await this.write(tree);
        // Removing a stray `.gitignore` uncovers what it hid.
        while ((await this.git(["clean", "-ffd"])).includes(".gitignore"));
        return;
      } catch {
        // A read-only folder, say, or a lock left by a crash. Starting over mends them all.
      }
    }
    await this.remove();
    await this.write(tree);
  }

  async remove(): Promise<void> {
    await removeAll(this.indexFolder);
    await removeAll(this.path);
  }

  /** The files as they are now, as a tree. */
  async read({ limitSize }: { limitSize: boolean }): Promise<string> {
    if (!(await this.isFolder())) throw new Refused("The worktree was removed or replaced during the run.");
    const changed = await this.changedFiles();
    const paths = [...changed, ...(await this.newFiles())];
    if (limitSize) for (const path of paths) await this.refuseIfHuge(path);
    if (paths.length > 0) {
      await this.git(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], asInput(paths));
    }
    return (await this.git(["write-tree"])).toString().trim();
  }

  private async write(tree: string): Promise<void> {
    await mkdir(this.path, { recursive: true });
    await mkdir(this.indexFolder, { recursive: true });
    await this.git(["read-tree", "--reset", "-u", "--no-recurse-submodules", tree]);
  }

  /** Drops from the index what is no longer a file, and returns the rest that may differ. */
  private async changedFiles(): Promise<RawPath[]> {
    const listed = await this.git(["diff-files", "--raw", "-z", "--ignore-submodules=dirty"]);
    const changed = [];
    const gone = [];
    for (const { path, mode, oldMode } of new RecordReader(listed).changes()) {
      // A commit that an agent made in a submodule exists nowhere else.
      if (mode === GITLINK && oldMode === GITLINK) continue;
      const stats = mode === ABSENT ? null : await statOf(this.onDisk(path));
      if (stats?.isFile() || stats?.isSymbolicLink()) changed.push(path);
      else gone.push({ path, mode: ABSENT, sha: NO_OBJECT });
    }
    if (gone.length > 0) await this.git(["update-index", "-z", "--index-info"], indexInfo(gone));
    return changed;
  }

  /**
   * Git lists a nested repository as `folder/`, and looks inside only once the index has an entry there. The
   * placeholders are returned too, so that the caller's update drops them again.
   */
  private async newFiles(): Promise<RawPath[]> {
    const placeholders = new Set<RawPath>();
    for (;;) {
      const listed = recordsOf(await this.git(["ls-files", "-z", "--others", "--exclude-standard"]));
      const nested = listed
        .filter((path) => path.endsWith("/"))
        .map((folder) => ({ path: `${folder}.checkweigh-placeholder`, mode: "100644", sha: EMPTY_BLOB }))
        .filter(({ path }) => !placeholders.has(path));
      if (nested.length === 0) return [...placeholders, ...listed.filter((path) => !path.endsWith("/"))];
      await this.git(["update-index", "-z", "--index-info"], indexInfo(nested));
      for (const { path } of nested) placeholders.add(path);
    }
  }

  private async refuseIfHuge(path: RawPath): Promise<void> {
    const size = (await statOf(this.onDisk(path)))?.size ?? 0;
    if (size > MAX_FILE_BYTES)
      throw tooLarge(`${readable(path)} is over GitHub's limit of 100 MB for a file.`);
  }

  private async isFolder(): Promise<boolean> {
    return (await statOf(this.path))?.isDirectory() ?? false;
  }

  private onDisk(path: RawPath): Buffer {
    return Buffer.concat([Buffer.from(`${this.path}/`), Buffer.from(path, "latin1")]);
  }

  private git(args: string[], input?: Buffer): Promise<Buffer> {
    const env = { GIT_WORK_TREE: this.path, GIT_INDEX_FILE: this.index };
    return this.mirror.run(args, { cwd: this.path, env, input });
  }
}
