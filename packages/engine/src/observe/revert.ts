import {
  blameFor,
  defaultBaseOf,
  isActive,
  repoId,
  repoStream,
  revertBranch,
  type CheckedCommit,
  type OwnMerge,
  type RevertReading,
  type RevertSnapshot,
  type RevertState,
  type Suspect,
} from "@checkweigh/domain";
import { gitOf, type Engine } from "../engine";
import type { RepoWorkspace } from "../ports/workspace";
import { againstBase, NOT_COMPARED } from "./against-base";
import { readFailedLogs, readLogs } from "./logs";
import type { Observer } from "./observer";
import { withOwnPull } from "./own-pull";

export const revertObserver: Observer<RevertState, RevertReading, RevertSnapshot> = {
  async read({ forge }, state) {
    const repo = forge.repo(state.key.repo);
    const [reading, line] = await Promise.all([
      repo.readBranch(revertBranch(state)),
      repo.readLine(state.work.base),
    ]);
    return { ...(await withOwnPull(repo, state, reading)), line };
  },

  async complete(engine, state, reading): Promise<RevertSnapshot> {
    const { key, work } = state;
    const { repository, branch, pull, line } = reading;
    const [forge, git] = [engine.forge.repo(key.repo), gitOf(engine, key.repo)];
    const base =
      work.base === repository.defaultBranch ? defaultBaseOf(repository) : await forge.readBase(work.base);
    const bare = { ...reading, ...NOT_COMPARED, base, suspects: [], undone: null, logs: {} };
    if (!base || !isActive(state) || pull?.state === "merged") return bare;

    const suspects = work.culprit ? [] : await suspectsIn(engine, state, line);
    // The planner may name the culprit and prepare its revert in one turn.
    const blames = work.culprit
      ? []
      : work.failures.flatMap(({ name }) => blameFor(name, line, suspects) ?? []);
    const blamed = blames.find((blame) => blame.kind === "ours");
    const target = work.culprit ?? (blamed && { merge: blamed.suspect.merge, from: blamed.from });
    const failed = blamed?.commit.checks.filter(({ name }) => blames.some((blame) => blame.name === name));
    const head = pull?.state === "open" ? branch?.head.sha : undefined;
    return {
      ...bare,
      suspects,
      undone: target ? await undo(git, base.sha, target.from, target.merge.commit) : null,
      logs: failed ? await readFailedLogs(forge, failed) : await readLogs(forge, reading, work.delivery),
      ...(head &&
        (await againstBase(git, git.compare(base.sha, head), {
          base: base.sha,
          heads: [head],
          baseCommits: branch?.head.parents ?? [],
        }))),
    };
  },
};

async function undo(
  git: RepoWorkspace,
  base: string,
  from: string,
  to: string,
): Promise<RevertSnapshot["undone"]> {
  const undone = await git.revert(base, from, to);
  return undone && { tree: undone.tree, conflicts: undone.conflicts, isEmpty: undone.patch.length === 0 };
}

/** Our merges on which one of the checks failed. */
async function suspectsIn(
  engine: Engine,
  { key, work }: RevertState,
  line: CheckedCommit[],
): Promise<Suspect[]> {
  const { aftermath } = (await engine.store.load(repoStream, repoId(key.repo))).state;
  const suspects: Suspect[] = [];
  for (const { merge, wasBlamed } of aftermath.merges) {
    const index = line.findIndex(({ sha }) => sha === merge.commit);
    if (merge.base !== work.base || !line[index]?.checks.some(({ status }) => status === "failed")) continue;
    const from = await commitBefore(gitOf(engine, key.repo), merge, line.slice(index + 1));
    suspects.push({ merge, from, wasBlamed });
  }
  return suspects;
}

/** A forge does not say how many commits a rebase or a queue made. They are those that together make the merged change. */
async function commitBefore(
  git: RepoWorkspace,
  merge: OwnMerge,
  older: CheckedCommit[],
): Promise<string | null> {
  for (const { sha } of older)
    if (merge.digest === null || (await git.compare(sha, merge.commit)).diff.digest === merge.digest)
      return sha;
  return null;
}
