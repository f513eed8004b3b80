import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { removeAll, statOf } from "../disk/files";
import { folderName } from "../disk/layout";
import type { RawPath } from "../git/records";
import type { GitOptions } from "../git/run-git";
import { offlineLfsFilter } from "../lfs/filter";
import type { Mirror } from "../mirror/mirror";

/**
 * A worktree's files, seen through a git folder of ours that shares the mirror's objects. The tree's own
 * `.gitattributes` apply, but the only filter defined is Git LFS's, so they can name no other program.
 */
export class WorktreeFiles {
  readonly path: string;
  readonly gitFolder: string;
  /** The index of the files as they were checked out, or as a proof's trial last arranged them. */
  readonly index: string;

  constructor(
    readonly mirror: Mirror,
    name: string,
  ) {
    this.path = join(mirror.layout.trees, folderName(name));
    this.gitFolder = join(mirror.layout.indexes, folderName(name));
    this.index = join(this.gitFolder, "checked-out");
  }

  /** Leaves exactly the files of `tree`, and ignored ones. */
  async resetTo(tree: string): Promise<void> {
    if (await this.isFolder()) {
      try {
        return await this.rewrite(tree);
      } catch {
        // A read-only folder, say, or a lock left by a crash. Starting over mends them all.
      }
    }
    await this.remove();
    await this.prepare();
    await this.write(tree);
  }

  /** Leaves exactly the files of the index, and no ignored one. */
  async restore(): Promise<void> {
    // First, so that no stray `.gitattributes` has a say in how a file is written.
    await this.git(["clean", "-ffdxq"]);
    await this.write((await this.git(["write-tree"])).toString().trim());
  }

  async remove(): Promise<void> {
    await removeAll(this.gitFolder);
    await removeAll(this.path);
  }

  async isFolder(): Promise<boolean> {
    return (await statOf(this.path))?.isDirectory() ?? false;
  }

  onDisk(path: RawPath): Buffer {
    return Buffer.concat([Buffer.from(`${this.path}/`), Buffer.from(path, "latin1")]);
  }

  git(args: string[], options: GitOptions = {}): Promise<Buffer> {
    const env = {
      GIT_DIR: this.gitFolder,
      GIT_OBJECT_DIRECTORY: join(this.mirror.layout.mirror, "objects"),
      GIT_WORK_TREE: this.path,
      GIT_INDEX_FILE: this.index,
      ...options.env,
    };
    return this.mirror.run(args, {
      ...options,
      cwd: this.path,
      env,
      config: { ...offlineLfsFilter(this.mirror), ...options.config },
    });
  }

  private async rewrite(tree: string): Promise<void> {
    await this.prepare();
    const attributes = ["diff-index", "--cached", "--name-only", tree, "--", ":(glob)**/.gitattributes"];
    const hasOtherAttributes = (await this.git(attributes)).length > 0;
    await this.write(tree);
    let removed = "";
    // Removing a stray `.gitignore` uncovers what it hid.
    for (let last = ".gitignore"; last.includes(".gitignore"); removed += last) {
      last = (await this.git(["clean", "-ffd"])).toString();
    }
    if (hasOtherAttributes || removed.includes(".gitattributes")) {
      // Git leaves an unchanged file as other attributes had it written. With no index, it writes them all.
      await rm(this.index);
      await this.write(tree);
    }
  }

  private async prepare(): Promise<void> {
    await mkdir(this.path, { recursive: true });
    await removeAll(join(this.gitFolder, "info"));
    for (const folder of ["refs", "info"]) await mkdir(join(this.gitFolder, folder), { recursive: true });
    await writeFile(join(this.gitFolder, "HEAD"), "ref: refs/heads/unused\n");
    // The mirror's configuration says what the file system can do, such as whether it ignores case.
    const ofMirror = JSON.stringify(join(this.mirror.layout.mirror, "config"));
    const config = `[include]\npath = ${ofMirror}\n[core]\nbare = false\nsafecrlf = false\nsplitIndex = false\n`;
    await writeFile(join(this.gitFolder, "config"), config);
  }

  private async write(tree: string): Promise<void> {
    await this.git(["read-tree", "--reset", "-u", "--no-recurse-submodules", tree]);
  }
}
