import { Memo } from "../state/memo";
import type { History } from "./history";
import type { ObjectStore } from "./object-store";

export interface FileChange {
  path: string;
  previousPath?: string;
  status: "added" | "removed" | "modified" | "renamed" | "changed";
  sha: string;
  additions: number;
  deletions: number;
  patch?: string;
}

const STATUSES: Record<string, FileChange["status"]> = {
  A: "added",
  D: "removed",
  R: "renamed",
  T: "changed",
};

/** Diffs and merges. All but `text` are computed by git once. */
export class Differ {
  private readonly diffs = new Memo<FileChange[]>();
  private readonly merges = new Memo<string | null>();

  constructor(
    private readonly store: ObjectStore,
    private readonly history: History,
  ) {}

  /** The tree that merging gives, or null on a conflict. */
  mergedTree(base: string, head: string): string | null {
    if (this.history.contains(head, base)) return this.store.commit(head).tree;
    return this.merges.get(`${base} ${head}`, () => {
      if (!this.history.mergeBase(base, head)) return null;
      const { status, stdout } = this.store.run(["merge-tree", "--write-tree", base, head], [0, 1]);
      return status === 0 ? stdout.toString("utf8", 0, 40) : null;
    });
  }

  /** The tree that `commit`'s change gives on top of `tree`, or null on a conflict. */
  pickedTree(tree: string, commit: string): string | null {
    const picked = this.store.commit(commit);
    // Before git 2.40 merge-tree takes no merge base, so a sibling of the commit stands in for the target.
    return this.mergedTree(
      this.store.writeCommit({ ...picked, tree, signature: null, message: "sibling" }),
      commit,
    );
  }

  /** What `head` changed since it parted from `base`. */
  changes(base: string | null, head: string): FileChange[] {
    const from = this.startOf(base, head);
    return this.diffs.get(`${from} ${head}`, () =>
      parseDiff(String(this.store.run(["diff-tree", "-r", "-M", "-z", "--raw", "-p", from, head]).stdout)),
    );
  }

  text(base: string | null, head: string): string {
    return String(this.store.run(["diff-tree", "-r", "-M", "-p", this.startOf(base, head), head]).stdout);
  }

  private startOf(base: string | null, head: string): string {
    return (base && this.history.mergeBase(base, head)) ?? this.store.writeTree([]);
  }
}

function parseDiff(output: string): FileChange[] {
  const end = output.indexOf("\0\0");
  if (end < 0) return [];
  const fields = output.slice(0, end).split("\0");
  const patches = `\n${output.slice(end + 2)}`.split("\ndiff --git ").slice(1);
  const changes: FileChange[] = [];
  while (fields.length > 0) {
    const [, , oldSha = "", newSha = "", letter = ""] = (fields.shift() ?? "").split(" ");
    const status = STATUSES[letter.charAt(0)] ?? "modified";
    const previousPath = status === "renamed" ? fields.shift() : undefined;
    // Git shows a change of file type as a removal and an addition.
    const lines = patches.splice(0, status === "changed" ? 2 : 1).flatMap(hunkLines);
    changes.push({
      path: fields.shift() ?? "",
      previousPath,
      status,
      sha: status === "removed" ? oldSha : newSha,
      additions: lines.filter((line) => line.startsWith("+")).length,
      deletions: lines.filter((line) => line.startsWith("-")).length,
      patch: lines.join("\n") || undefined,
    });
  }
  return changes;
}

function hunkLines(patch: string): string[] {
  const start = patch.indexOf("\n@@");
  return start < 0
    ? []
    : patch
        .slice(start + 1)
        .replace(/\n$/, "")
        .split("\n");
}
