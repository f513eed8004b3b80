import { createHash } from "node:crypto";
import { resolve } from "node:path";
import type { Comparison, DiffSummary } from "@checkweigh/domain";
import type { ListedRepos, Remote, RepoWorkspace, Unpublished, Workspace } from "@checkweigh/engine";
import { compare } from "./diff/compare";
import { createMemo, type Memo } from "./diff/memo";
import { countRemoved } from "./diff/removed";
import { showDiff } from "./diff/show";
import { summarize } from "./diff/summary";
import { collect } from "./disk/collect";
import { layoutOf } from "./disk/layout";
import { split } from "./lfs/attached";
import { uploadLfsFiles } from "./lfs/publish";
import { Mirror } from "./mirror/mirror";
import { readOrigin } from "./mirror/origin";
import { readFiles } from "./mirror/read-files";
import { applyPatch, draftCommit, parentsOf } from "./mirror/trees";
import type { RunProgram } from "./process/run-program";
import { bundle } from "./publish/bundle";
import { makeCommit, type Committer } from "./publish/commit";
import { listChanges } from "./publish/list-changes";
import { push } from "./publish/push";
import { revert } from "./publish/revert";
import { openSource, type Source } from "./sources/sources";
import { checkout } from "./worktree/checkout";
import { WorktreeFiles } from "./worktree/files";
import { reopen } from "./worktree/reopen";
import { retire } from "./worktree/spares";

export interface WorkspaceOptions extends Committer {
  root: string;
  diskLimitBytes: number;
  /** From `createSpawner`. Without one, git is started from this process. */
  spawner?: RunProgram;
}

/** Keyed by shas, which name the same history in any repository. */
interface Memos {
  comparisons: Memo<Comparison>;
  summaries: Memo<DiffSummary>;
}

const REMEMBERED = 500;

/** Several processes may share one `root`. */
export function createWorkspace(options: WorkspaceOptions): Workspace {
  const root = resolve(options.root);
  const mirrors = new Map<string, Mirror>();
  const memos: Memos = { comparisons: createMemo(REMEMBERED), summaries: createMemo(REMEMBERED) };
  return {
    repo(name, remote, listed = {}) {
      const layout = layoutOf(root, name);
      const mirror = mirrors.get(layout.mirror) ?? new Mirror(layout, options.spawner);
      mirrors.set(layout.mirror, mirror);
      return repoWorkspace(mirror, remote, listed, options, memos);
    },
    collect: (keep) => collect(root, options.diskLimitBytes, keep),
  };
}

function repoWorkspace(
  mirror: Mirror,
  remote: () => Promise<Remote>,
  listed: ListedRepos,
  committer: Committer,
  { comparisons, summaries }: Memos,
): RepoWorkspace {
  const fetch = (...shas: (string | null | undefined)[]): Promise<void> => mirror.ensure(shas, remote);
  const source = async (): Promise<Source> => openSource(mirror, await remote(), listed);
  const summary = (from: string, to: string): Promise<DiffSummary> =>
    summaries(`${from} ${to}`, () => summarize(mirror, from, to));
  const draft = async (changes: Unpublished): Promise<string> =>
    draftCommit(mirror, await applyPatch(mirror, changes), parentsOf(changes));

  return {
    signs: Boolean(committer.signingKey),
    unpack: split,
    async readFiles(commit, paths, options) {
      await fetch(commit);
      return readFiles(mirror, commit, paths, options);
    },
    async bundle(base, heads) {
      await fetch(base, ...heads);
      return bundle(mirror, base, heads);
    },
    async revert(base, from, to) {
      await fetch(base, from, to);
      return revert(mirror, base, from, to);
    },
    compare: (base, head) =>
      comparisons(`${base} ${head}`, async () => {
        await fetch(base, head);
        return compare(mirror, base, head, summary);
      }),
    async countRemoved(base, heads, wereOnBase) {
      await fetch(base, ...heads);
      return countRemoved(mirror, base, heads, wereOnBase);
    },
    compareUnpublished(base, changes) {
      const patch = createHash("sha256").update(changes.patch).digest("hex");
      return comparisons(`${base} ${changes.base} ${changes.mergeParent} ${patch}`, async () => {
        await fetch(base, changes.base, changes.mergeParent);
        return compare(mirror, base, await draft(changes), summary);
      });
    },
    async showDiff(base, head, changes) {
      await fetch(base, changes?.base ?? head, changes?.mergeParent);
      return showDiff(mirror, base, changes ? await draft(changes) : head);
    },
    origin: (defaultBranch) => readOrigin(mirror, remote, defaultBranch),
    async checkout(name, start) {
      await fetch(start.base, start.mergeParent, start.carry?.base, start.carry?.mergeParent);
      return checkout(mirror, name, start, source);
    },
    reopen: (name, run) => reopen(mirror, name, run, source),
    remove: (name) => retire(new WorktreeFiles(mirror, name)),
    async push(branch, changes, commit) {
      await fetch(changes.base, changes.mergeParent);
      const sha = await makeCommit(mirror, committer, changes, commit);
      mirror.known.commits.add(sha);
      await uploadLfsFiles(mirror, source, changes);
      const to = await remote();
      await commit.beforeSending?.();
      await push(mirror, to, branch, commit.replaces === undefined ? changes.base : commit.replaces, sha);
      return sha;
    },
    async listChanges(changes) {
      await fetch(changes.base);
      await uploadLfsFiles(mirror, source, changes);
      return listChanges(mirror, changes);
    },
  };
}
