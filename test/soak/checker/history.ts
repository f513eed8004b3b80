import { execFileSync, spawnSync } from "node:child_process";

/** A commit on the default branch that the forge made by merging a pull request. */
export interface Merged {
  sha: string;
  parent: string;
  pull: number;
}

/** A mirror of one repository, with the heads of its pull requests. Every merge in it is a squash. */
export class History {
  private readonly trees = new Map<string, string>();
  private readonly lines = new Map<string, string[]>();

  constructor(private readonly folder: string) {}

  merges(): Merged[] {
    const commits = this.git("log", "--first-parent", "--format=%H %P %s", "HEAD");
    return [...commits.matchAll(/^(\w{40}) (\w{40}) .*\(#(\d+)\)$/gm)].map(
      ([, sha = "", parent = "", pull]) => ({
        sha,
        parent,
        pull: Number(pull),
      }),
    );
  }

  treeOf(commit: string): string {
    const tree = this.trees.get(commit) ?? this.git("rev-parse", `${commit}^{tree}`);
    this.trees.set(commit, tree);
    return tree;
  }

  /** The trees of the commits that `head` has and `base` lacks. */
  treesBetween(base: string, head: string): string[] {
    const range = `${base}..${head}`;
    const trees = this.lines.get(range) ?? this.git("log", "--format=%T", range).split("\n");
    this.lines.set(range, trees);
    return trees;
  }

  /** The tree that merging them gives; null if they conflict. */
  mergedTree(base: string, head: string): string | null {
    const { status, stdout } = spawnSync("git", ["merge-tree", "--write-tree", base, head], {
      cwd: this.folder,
      encoding: "utf8",
    });
    return status === 0 ? stdout.trim() : null;
  }

  /** The changed lines and their files, without the line numbers and ids that other merges move. */
  change(from: string, to: string): string {
    const lines = this.git("diff", "--unified=0", "--no-renames", from, to).split("\n");
    return lines.filter((line) => !/^(@@|index )/.test(line)).join("\n");
  }

  changedPaths(from: string, to: string): string[] {
    return this.git("diff", "--name-only", "--no-renames", from, to).split("\n");
  }

  read(commit: string, path: string): string {
    return this.git("show", `${commit}:${path}`);
  }

  private git(...args: string[]): string {
    return execFileSync("git", args, { cwd: this.folder, encoding: "utf8", maxBuffer: 2 ** 28 }).trim();
  }
}
