import type { GitHubWrites, RepoWorkspace, Unpublished, Worktree } from "@checkweigh/engine";
import { mergeFiles, summarise, treeOf, type Commits, type Files } from "./git";
import { partly } from "./partial";

/** The files of each worktree, by its path. */
export type Disk = Map<string, Files>;

function patchOf(before: Files, after: Files): Uint8Array {
  const changes = summarise(before, after).files.map(({ path }) => [path, after[path] ?? null]);
  return Buffer.from(changes.length > 0 ? JSON.stringify(changes) : "");
}

/** One repository's workspace in memory. A push is a compare-and-set on `remote`. */
export function memoryWorkspace(
  commits: Commits,
  disk: Disk,
  remote: Pick<GitHubWrites, "moveBranch">,
): RepoWorkspace {
  function filesOf({ base, patch }: Unpublished): Files {
    const changes = JSON.parse(Buffer.from(patch).toString() || "[]") as [string, string | null][];
    const entries = Object.entries({ ...commits.files(base), ...Object.fromEntries(changes) });
    return Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== null));
  }

  function commit(changes: Unpublished, message: string): string {
    return commits.add([changes.base, changes.mergeParent ?? []].flat(), filesOf(changes), message);
  }

  function start({ base, mergeParent, carry }: Parameters<RepoWorkspace["checkout"]>[1]): {
    files: Files;
    conflicts: string[];
  } {
    if (carry?.base === base && carry.mergeParent === mergeParent)
      return { files: filesOf(carry), conflicts: [] };
    const merged = commits.merge(base, mergeParent ?? base);
    if (!carry) return merged;
    const carried = mergeFiles(commits.files(carry.base), merged.files, filesOf(carry));
    return { files: carried.files, conflicts: [...merged.conflicts, ...carried.conflicts] };
  }

  return partly<RepoWorkspace>("Workspace", {
    signs: false,
    compare: async (base, head) => commits.compare(base, head),
    compareUnpublished: async (base, changes) => commits.compare(base, commit(changes, "Unpublished")),
    remove: async (name) => void disk.delete(name),
    async push(branch, changes, { message, at }) {
      const sha = commit(changes, `${message} ${at}`);
      await remote.moveBranch(branch, changes.base, sha);
      return sha;
    },
    async checkout(path, from) {
      const { files, conflicts } = start(from);
      const [before, atCheckout] = [commits.files(from.base), treeOf(files)];
      disk.set(path, files);
      return partly<Worktree>("Worktree", {
        path,
        conflicts,
        cachePath: "",
        readPaths: [],
        async capture() {
          const tree = treeOf(files);
          return {
            patch: patchOf(before, files),
            tree,
            diff: summarise(before, files),
            changedSinceCheckout: tree !== atCheckout,
          };
        },
      });
    },
  });
}
