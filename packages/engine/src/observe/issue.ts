import {
  isActive,
  itemId,
  ownPull,
  parsePolicy,
  type IssueReading,
  type IssueSnapshot,
  type IssueState,
} from "@checkweigh/domain";
import { gitOf, type Engine } from "../engine";
import { againstBase, NOT_COMPARED, type AgainstBase } from "./against-base";
import { findCycle } from "./cycle";
import { readLogs } from "./logs";
import type { Observer } from "./observer";
import { readRide } from "./train";

/** Whether a repository's policy named a project when last read, so that the next read takes one query. */
const usesProjects = new Map<string, boolean>();

export const issueObserver: Observer<IssueState, IssueReading, IssueSnapshot> = {
  async read({ forge }, state) {
    const { key, work } = state;
    const read = (projects: boolean): Promise<IssueReading> =>
      forge
        .repo(key.repo)
        .readIssue(key.number, { branch: isActive(state) ? work.attempt.branch : null, projects });
    const guess = usesProjects.get(key.repo) ?? false;
    const reading = await read(guess);
    const parsed = parsePolicy(reading.repository.policyText);
    const wanted = parsed.ok && parsed.policy.project !== null;
    usesProjects.set(key.repo, wanted);
    return wanted && !guess ? read(true) : reading;
  },

  async complete(engine, state, reading): Promise<IssueSnapshot> {
    const repo = engine.forge.repo(state.key.repo);
    const [compared, logs, cycle, train] = await Promise.all([
      compare(engine, state, reading),
      state.work.landing ? readLogs(repo, reading, state.work.delivery) : {},
      findCycle(repo, reading.issue),
      readRide(engine, state),
    ]);
    return { ...reading, ...compared, logs, cycle, train };
  },
};

async function compare(
  engine: Engine,
  { key, work }: IssueState,
  reading: IssueReading,
): Promise<AgainstBase> {
  const { branch, repository } = reading;
  if (!branch || ownPull(reading, work)?.state === "merged") return NOT_COMPARED;
  const git = gitOf(engine, key.repo);
  const { unpushed, baseCommits } = work.attempt;
  const [base, head] = [repository.defaultSha, branch.head.sha];
  const comparing =
    unpushed?.isFit && unpushed.base === head
      ? engine.store
          .getBlob(itemId(key), unpushed.patch)
          .then((patch) =>
            git.compareUnpublished(base, { base: head, mergeParent: unpushed.mergeParent, patch }),
          )
      : git.compare(base, head);
  return againstBase(git, comparing, { base, heads: [head], baseCommits });
}
