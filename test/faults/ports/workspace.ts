import type { ForgeWrites, RepoWorkspace, Unpublished, Worktree } from "@checkweigh/engine";
import {
  changedPaths,
  edited,
  mergeFiles,
  summarise,
  treeOf,
  type Commits,
  type Edit,
  type Files,
} from "./git";
import { partly } from "./partial";

/** The files of each worktree, by its path. */
export type Disk = Map<string, Files>;

function patchOf(before: Files, after: Files): Uint8Array {
  const changes = changedPaths(before, after).map((path) => [path, after[path] ?? null]);
  return Buffer.from(changes.length > 0 ? JSON.stringify(changes) : "");
}

function editsIn(patch: Uint8Array): Edit[] {
  return JSON.parse(Buffer.from(patch).toString() || "[]") as Edit[];
}

/** One repository's workspace in memory. A push is a compare-and-set on `remote`. */
export function memoryWorkspace(
  commits: Commits,
  disk: Disk,
  remote: Pick<ForgeWrites, "moveBranch">,
): RepoWorkspace {
  function filesOf({ base, patch }: Unpublished): Files {
    return edited(commits.files(base), editsIn(patch));
  }

  function commit(changes: Unpublished, message: string): string {
    return commits.add([changes.base, changes.mergeParent ?? []].flat(), filesOf(changes), message);
  }

  function start({ base, mergeParent, carry }: Parameters<RepoWorkspace["checkout"]>[1]): Files {
    if (carry?.base === base && carry.mergeParent === mergeParent) return filesOf(carry);
    const { files } = commits.merge(base, mergeParent ?? base);
    return carry ? mergeFiles(commits.files(carry.base), files, filesOf(carry)).files : files;
  }

  return partly<RepoWorkspace>("Workspace", {
    signs: false,
    // No simulated repository has instructions or skills for its agents.
    readFiles: async () => ({ files: [], leftOut: [] }),
    compare: async (base, head) => commits.compare(base, head),
    compareUnpublished: async (base, changes) => commits.compare(base, commit(changes, "Unpublished")),
    async countRemoved(base, heads, wereOnBase) {
      const heldBy = (shas: string[]): Set<string> => new Set(shas.flatMap((sha) => commits.ancestry(sha)));
      const [onBase, inHeads] = [heldBy([base]), heldBy(heads)];
      return [...heldBy(wereOnBase)].filter((sha) => inHeads.has(sha) && !onBase.has(sha)).length;
    },
    async showDiff(base, head) {
      const { diff, conflicts } = commits.compare(base, head);
      const files = diff.files.map((file) => ({ ...file, isBinary: false, previousMode: null, mode: null }));
      const hunksOf = async (index: number): Promise<Uint8Array> =>
        Buffer.from(`+${commits.files(head)[files[index]?.path ?? ""]}`);
      const versions = files.map(({ path }) => ({ mode: "100644", sha: commits.files(head)[path] ?? "" }));
      return { files, conflicts, versions, hunksOf };
    },
    remove: async (name) => void disk.delete(name),
    async bundle(base, heads) {
      let tip = base;
      const steps = heads.map((head) => {
        const { files, conflicts } = commits.merge(tip, head);
        if (conflicts.length === 0) tip = commits.add([tip, head], files, "Draft");
        return { head, tree: commits.commit(tip).tree, conflicts };
      });
      const patch = patchOf(commits.files(base), commits.files(tip));
      return { base, baseTree: commits.commit(base).tree, steps, patch };
    },
    async push(branch, changes, { message, at, replaces = changes.base, beforeSending }) {
      const sha = commit(changes, `${message} ${at}`);
      await beforeSending?.();
      await remote.moveBranch(branch, replaces, sha);
      return sha;
    },
    listChanges: async ({ patch }) =>
      editsIn(patch).map(([path, text]) => ({
        path,
        mode: "100644",
        content: text === null ? null : Buffer.from(text),
      })),
    origin: async (defaultBranch) => ({ url: "", defaultBranch, refs: {} }),
    async checkout(path, from) {
      const files = start(from);
      const [before, atCheckout] = [commits.files(from.base), { ...files }];
      disk.set(path, files);
      return partly<Worktree>("Worktree", {
        path,
        tree: treeOf(atCheckout),
        filesUnlike: async (other) => changedPaths(disk.get(other.path) ?? {}, files),
        unmarkedConflicts: [],
        cachePath: "",
        readPaths: [],
        unfetched: [],
        hasSubmodules: async () => false,
        mergeParent: async () => from.mergeParent,
        undoneBy: async () => [],
        remember: async () => undefined,
        setAside: async () => [],
        async capture() {
          return {
            patch: patchOf(before, files),
            tree: treeOf(files),
            diff: summarise(before, files),
            changedSinceCheckout: changedPaths(atCheckout, files),
            leftOut: { repositories: [], refusals: [] },
            heldBack: [],
            lfsContents: [],
          };
        },
      });
    },
  });
}
