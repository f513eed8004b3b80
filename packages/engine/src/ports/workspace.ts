import type {
  Bundle,
  ChangedFile,
  Comparison,
  DiffSummary,
  FileEdit,
  Instant,
  TestCase,
} from "@checkweigh/domain";
import type { Author, NewCommit, Remote } from "./forge";

/**
 * Git on this machine: a mirror for each repository and a worktree for each item. Commits are named by sha
 * and fetched when the mirror lacks them. A failed fetch throws `Unavailable`.
 */
export interface Workspace {
  repo(name: string, remote: () => Promise<Remote>, listed?: ListedRepos): RepoWorkspace;
  /** Removes the worktrees that are not in `keep`, then trims caches and mirrors to the disk limit. */
  collect(keep: { repo: string; name: string }[]): Promise<void>;
}

/** The other repositories whose submodules and Git LFS objects may be fetched with the credential, by `owner/name`. */
export type ListedRepos = Record<string, () => Promise<Remote>>;

/** Changes that are not on GitHub yet. Any worker can make the same tree from them. */
export interface Unpublished {
  base: string;
  mergeParent: string | null;
  /** From `base`, binary-safe, with the Git LFS objects that it adds. */
  patch: Uint8Array;
}

export interface Publication {
  message: string;
  at: Instant;
  /** If not the workspace's own. */
  author?: Author;
  /** Further parents. */
  alsoMerges?: string[];
  /** What the branch is expected to hold, if not the changes' base. With null it must not exist. */
  replaces?: string | null;
  /** Called when the commit is ready to go. If it throws, the branch is left alone. */
  beforeSending?(): Promise<void>;
}

/** What a clone knows of the repository that it came from. */
export interface Origin {
  /** Holds no credential. */
  url: string;
  defaultBranch: { name: string; sha: string };
  /** Each branch and tag, by its full name. */
  refs: Record<string, string>;
}

export interface Start {
  base: string;
  mergeParent: string | null;
  carry: Unpublished | null;
  /** Without one, the worktree's repository has no remote, and no ref but its own branch. */
  origin?: Origin;
  /** The branch to be on. Without one, HEAD is detached. */
  branch?: string;
  /** The merge and the carry are left staged, unless this says when they are to have been committed. */
  committedAt?: Instant;
}

export interface ShownFile extends ChangedFile {
  isBinary: boolean;
  /** Git's modes, each null where the file does not exist. */
  previousMode: string | null;
  mode: string | null;
}

/** A file's content and mode as a change leaves them. */
export interface FileVersion {
  mode: string;
  sha: string;
}

export interface ShownDiff {
  files: ShownFile[];
  /** If there are any, no merged tree exists, and `files` are the branch's own changes. */
  conflicts: string[];
  /** One for each of `files`. */
  versions: FileVersion[];
  /** The unified hunks of `files[index]`, a binary file's too, from the base or else `from`. Null if there is no such file. */
  hunksOf(index: number, from?: FileVersion): Promise<Uint8Array | null>;
}

export interface RepoFile {
  path: string;
  content: Uint8Array;
  isExecutable: boolean;
}

export interface FilesAt {
  files: RepoFile[];
  /** The paths of those past 2,000 files or 20 MB. */
  leftOut: string[];
}

export interface RepoWorkspace {
  /** A stored patch as git's own, and the Git LFS objects that it carries. */
  unpack(patch: Uint8Array): { diff: Uint8Array; objects: { oid: string; content: Uint8Array }[] };
  /** A commit's files at or under these paths. Links that stay inside the commit are followed. */
  readFiles(commit: string, paths: string[], options?: { skipsFolders: true }): Promise<FilesAt>;
  /** Merges each head in turn on `base`. `patch` leads from `base` to the last tree. */
  bundle(base: string, heads: string[]): Promise<Bundle & { patch: Uint8Array }>;
  /** `base` with what changed between `from` and `to` undone, and the patch to that. Null if `base` does not hold `to`. */
  revert(
    base: string,
    from: string,
    to: string,
  ): Promise<{ tree: string; conflicts: string[]; patch: Uint8Array } | null>;
  /** Throws `Unrelated` if the two share no history. */
  compare(base: string, head: string): Promise<Comparison>;
  /** How many commits the heads hold that `base` lacks and that `wereOnBase`, earlier commits of that branch, had. */
  countRemoved(base: string, heads: string[], wereOnBase: string[]): Promise<number>;
  /** As `compare`, for the commit that these changes would make. */
  compareUnpublished(base: string, changes: Unpublished): Promise<Comparison>;
  /** For people to read: what merging `head`, plus any `changes`, would do to `base`. Nothing is left out. */
  showDiff(base: string, head: string, changes: Unpublished | null): Promise<ShownDiff>;

  /**
   * Gives the worktree called `name` exactly the files of `base`, keeping ignored ones. `mergeParent` is then
   * merged in and `carry` applied, each leaving conflict markers where it must. A carry made with the same
   * base and merge parent holds that merge already.
   */
  checkout(name: string, start: Start): Promise<Worktree>;
  /** The worktree as that run left it, if it is on this disk and `remember` was called for that run. It is given once. */
  reopen(name: string, run: string): Promise<Reopened | null>;
  /** Lists the forge's branches and tags, and fetches them. The default branch is taken to be at the given commit. */
  origin(defaultBranch: { name: string; sha: string }): Promise<Origin>;
  remove(name: string): Promise<void>;

  /**
   * Commits the changes and pushes them, expecting the branch to be at their base. Signs if a key is
   * configured. Throws `Refused` if the remote says no. Returns the commit's sha.
   */
  push(branch: string, changes: Unpublished, commit: Publication): Promise<string>;
  /** The same changes, for a commit made through GitHub's API. As `push` does, it first uploads their Git LFS objects. */
  listChanges(changes: Unpublished): Promise<NewCommit["changes"]>;
  readonly signs: boolean;
}

export interface Worktree {
  /** Holds a git repository of its own. Checkweigh reads it as data, and never runs git under its config or hooks. */
  path: string;
  /** The repository's lasting dependency cache. */
  cachePath: string;
  /** Folders outside `path` that git needs to read there. */
  readPaths: string[];
  /** Files that `checkout` left in conflict with no marker to show it: binary, or deleted on one side, say. */
  unmarkedConflicts: string[];
  /** Why a submodule was left empty, or a Git LFS file a pointer. */
  unfetched: string[];
  hasSubmodules(): Promise<boolean>;
  /** What was checked out. */
  tree: string;
  /** Call after set-up. What it changed is left out of `capture`, unless the agent changes that file again or adds it by force. */
  settle(): Promise<SetUpChanges>;
  /** Call before the agent starts. Writes down what `reopen` needs, should this process die. */
  remember(run: string): Promise<void>;
  /** Stages the last capture in the worktree's repository, for formatters. What that left out as set-up's stays out. */
  stage(): Promise<void>;
  /**
   * What `git add -A` and a commit would give, but for set-up's changes other than `fromSetUp`, and for nested
   * repositories that are no submodules. Throws `Refused` past the patch size limit.
   */
  capture(fromSetUp?: string[], holdBack?: HeldBack[]): Promise<Capture>;
  /**
   * The second parent that a commit here should have: the newest commit of the default branch that the agent has
   * merged or rebased onto, if the base lacks it. Null also if the agent gave up the merge that it was handed.
   */
  mergeParent(): Promise<string | null>;
  /** If the agent went back to before the branch began: the files of `tree` that may undo what the default branch did since. */
  undoneBy(tree: string): Promise<string[]>;
  /** The local branches, and the stash, that hold commits of the agent's other than the one checked out. */
  setAside(): Promise<string[]>;
  /** The files and empty folders here that `other` lacks or has otherwise, the most lately changed first. */
  filesUnlike(other: Worktree): Promise<string[]>;
  /** Takes the tracked files as they are now for the start of every trial. Nothing can be captured afterwards. */
  forTrials(): Promise<TrialFolder>;
}

/** Tested code has run in this folder, so no link in it is followed. */
export interface TrialFolder {
  /** Puts the tracked files back as they were at the start, but for these edits. Other files stay. */
  arrange(edits: FileEdit[]): Promise<void>;
  /** Reads and removes a JUnit report. Otherwise says what is wrong with it, as in "is missing". */
  takeReport(path: string): Promise<{ cases: TestCase[] } | { problem: string }>;
}

/** A worktree whose run's process has died. */
export interface Reopened extends Pick<Worktree, "unmarkedConflicts" | "mergeParent" | "undoneBy"> {
  /** As `Worktree.capture`. It holds back every submodule that has moved, since its commit may be nowhere else. */
  capture(): Promise<Capture>;
}

export interface SetUpChanges {
  /** Tracked files that it changed or deleted. */
  tracked: string[];
  /** Files that it made, ignored ones aside. */
  made: string[];
}

export interface Capture {
  /** From the base. */
  patch: Uint8Array;
  tree: string;
  diff: DiffSummary;
  changedSinceCheckout: string[];
  /** Nested repositories that are no submodules, and what git said of each file that it would not store. */
  leftOut: { repositories: string[]; refusals: string[] };
  heldBack: HeldBack[];
  /** What the new Git LFS files hold. */
  lfsContents: Uint8Array[];
}

/** A path that stays as it was checked out, since no other clone could fetch what it now points to. */
export interface HeldBack {
  kind: "unpublishedCommit" | "missingObject";
  path: string;
}
