import {
  itemId,
  ownPull,
  type Comparison,
  type IssueReading,
  type IssueSnapshot,
  type IssueWork,
  type ItemState,
} from "@checkweigh/domain";
import { gitOf, type Engine } from "../engine";
import { findCycle } from "./cycle";
import { readLogs } from "./logs";
import type { Observer } from "./observer";
import { seatOf } from "./train";

/** Whether a repository's policy named a project when last read, so that the next read takes one query. */
const usesProjects = new Map<string, boolean>();

export const issueObserver: Observer<IssueReading, IssueWork> = {
  async read({ github }, { key, work, outcome }) {
    const read = (projects: boolean): Promise<IssueReading> =>
      github.repo(key.repo).readIssue(key.number, { branch: outcome ? null : work.branch, projects });
    const guess = usesProjects.get(key.repo) ?? false;
    const reading = await read(guess);
    const wanted = /^\W*project\W*:/im.test(reading.repository.policyText ?? "");
    usesProjects.set(key.repo, wanted);
    return wanted && !guess ? read(true) : reading;
  },

  async complete(engine, state, reading): Promise<IssueSnapshot> {
    const repo = engine.github.repo(state.key.repo);
    const [comparison, logs, cycle, train] = await Promise.all([
      compare(engine, state, reading),
      // Only once a second try has failed too: until then no agent needs them.
      state.work.landedAt && state.work.rerunHead === reading.pull?.headSha
        ? readLogs(repo, reading.pull)
        : {},
      findCycle(repo, reading.issue),
      seatOf(engine, state),
    ]);
    return { ...reading, comparison, logs, cycle, train };
  },
};

async function compare(
  engine: Engine,
  { key, work }: ItemState<IssueWork>,
  reading: IssueReading,
): Promise<Comparison | null> {
  const { branch, repository } = reading;
  if (!branch || ownPull(reading, work)?.state === "merged") return null;
  const git = gitOf(engine, key.repo);
  const { unpushed } = work;
  if (!unpushed?.isFit || unpushed.base !== branch.head.sha)
    return git.compare(repository.defaultSha, branch.head.sha);
  const patch = await engine.store.getBlob(itemId(key), unpushed.patch);
  return git.compareUnpublished(repository.defaultSha, {
    base: unpushed.base,
    mergeParent: unpushed.mergeParent,
    patch,
  });
}
