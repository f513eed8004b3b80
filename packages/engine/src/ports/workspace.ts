import type { Bundle, Comparison, DiffSummary, Instant } from "@checkweigh/domain";
import type { NewCommit, Remote } from "./github";

/**
 * Git on this machine: a mirror for each repository and a worktree for each item. Commits are named by sha
 * and fetched when the mirror lacks them. A failed fetch throws `Unavailable`.
 */
export interface Workspace {
  repo(name: string, remote: () => Promise<Remote>): RepoWorkspace;
  /** Removes the worktrees that are not in `keep`, then trims caches and mirrors to the disk limit. */
  collect(keep: { repo: string; name: string }[]): Promise<void>;
}

/** Changes that are not on GitHub yet. Any worker can make the same tree from them. */
export interface Unpublished {
  base: string;
  mergeParent: string | null;
  /** From `base`, binary-safe. */
  patch: Uint8Array;
}

export interface Publication {
  message: string;
  at: Instant;
  /** Further parents. */
  alsoMerges?: string[];
  /** What the branch is expected to hold, if not the changes' base. With null it must not exist. */
  replaces?: string | null;
}

export interface RepoWorkspace {
  /** Merges each head in turn on `base`. `patch` leads from `base` to the last tree. */
  bundle(base: string, heads: string[]): Promise<Bundle & { patch: Uint8Array }>;
  compare(base: string, head: string): Promise<Comparison>;
  /** As `compare`, for the commit that these changes would make. */
  compareUnpublished(base: string, changes: Unpublished): Promise<Comparison>;
  /** A unified diff for people to read, from the merge base to `head` plus any `changes`. Cut at 1 MB. */
  showDiff(base: string, head: string, changes: Unpublished | null): Promise<string>;

  /**
   * Gives the worktree called `name` exactly the files of `base`, keeping ignored ones. `mergeParent` is then
   * merged in and `carry` applied, each leaving conflict markers where it must. A carry made with the same
   * base and merge parent holds that merge already.
   */
  checkout(
    name: string,
    start: { base: string; mergeParent: string | null; carry: Unpublished | null },
  ): Promise<Worktree>;
  remove(name: string): Promise<void>;

  /**
   * Commits the changes and pushes them, expecting the branch to be at their base. Signs if a key is
   * configured. Throws `Refused` if the remote says no. Returns the commit's sha.
   */
  push(branch: string, changes: Unpublished, commit: Publication): Promise<string>;
  /** The same changes, for a commit made through GitHub's API. */
  listChanges(changes: Unpublished): Promise<NewCommit["changes"]>;
  readonly signs: boolean;
}

export interface Worktree {
  /** Holds a git repository of its own for the agent to read. Checkweigh never runs git under its config or hooks. */
  path: string;
  /** The repository's lasting dependency cache. */
  cachePath: string;
  /** Folders outside `path` that git needs to read there. */
  readPaths: string[];
  /** Files that `checkout` left in conflict with no marker to show it: binary, or deleted on one side, say. */
  unmarkedConflicts: string[];
  /** Call after set-up: what it changed is left out of `capture`, unless the agent changes that file again. */
  settle(): Promise<void>;
  /** Everything that differs from the base now, ignored files aside. Throws `Refused` past the patch size limit. */
  capture(): Promise<{ patch: Uint8Array; tree: string; diff: DiffSummary; changedSinceCheckout: string[] }>;
}
