import type { FileEdit } from "@checkweigh/domain";
import type { ForgeWrites, RepoWorkspace, TrialFolder, Unpublished, Worktree } from "@checkweigh/engine";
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

const MODE = "100644";

function patchOf(before: Files, after: Files): Uint8Array {
  const changes = changedPaths(before, after).map((path) => [path, after[path] ?? null]);
  return Buffer.from(changes.length > 0 ? JSON.stringify(changes) : "");
}

function hunkOf(before?: string, after?: string): string {
  return `@@ -${before ? "1" : "0,0"} +${after ? "1" : "0,0"} @@\n${before ? `-${before}` : ""}${after ? `+${after}` : ""}`;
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

  function editOf(edit: FileEdit): Edit {
    if (edit.kind === "restore") return [edit.path, commits.files(edit.commit)[edit.path] ?? null];
    return [edit.path, edit.kind === "write" ? edit.text : null];
  }

  function start({ base, mergeParent, carry }: Parameters<RepoWorkspace["checkout"]>[1]): Files {
    if (carry?.base === base && carry.mergeParent === mergeParent) return filesOf(carry);
    const { files } = commits.merge(base, mergeParent ?? base);
    return carry ? mergeFiles(commits.files(carry.base), files, filesOf(carry)).files : files;
  }

  return partly<RepoWorkspace>("Workspace", {
    signs: false,
    async readFiles(commit, paths) {
      const wanted = Object.entries(commits.files(commit)).filter(([path]) => paths.includes(path));
      return {
        files: wanted.map(([path, text]) => ({ path, content: Buffer.from(text), isExecutable: false })),
        leftOut: [],
      };
    },
    compare: async (base, head) => commits.compare(base, head),
    compareUnpublished: async (base, changes) => commits.compare(base, commit(changes, "Unpublished")),
    async countRemoved(base, heads, wereOnBase) {
      const heldBy = (shas: string[]): Set<string> => new Set(shas.flatMap((sha) => commits.ancestry(sha)));
      const [onBase, inHeads] = [heldBy([base]), heldBy(heads)];
      return [...heldBy(wereOnBase)].filter((sha) => inHeads.has(sha) && !onBase.has(sha)).length;
    },
    async showDiff(base, head) {
      const { diff, conflicts } = commits.compare(base, head);
      const files = diff.files.map((file) => ({
        ...file,
        isBinary: false,
        previousMode: file.status === "added" ? null : MODE,
        mode: file.status === "deleted" ? null : MODE,
      }));
      async function hunksOf(index: number): Promise<Uint8Array> {
        const path = files[index]?.path ?? "";
        return Buffer.from(hunkOf(commits.files(base)[path], commits.files(head)[path]));
      }
      const versions = files.map(({ path }) => ({ mode: MODE, sha: commits.files(head)[path] ?? "" }));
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
    async revert(base, from, to) {
      if (!commits.ancestry(base).includes(to)) return null;
      const { files, conflicts } = mergeFiles(commits.files(to), commits.files(base), commits.files(from));
      return { tree: treeOf(files), conflicts, patch: patchOf(commits.files(base), files) };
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
        mode: MODE,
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
        forTrials: async () =>
          partly<TrialFolder>("TrialFolder", {
            arrange: async (edits) => void disk.set(path, edited(atCheckout, edits.map(editOf))),
          }),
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
