import {
  asIssue,
  baseNameOf,
  isActive,
  issueId,
  issueOfBranch,
  itemId,
  outcomeOf,
  ownPull,
  parsePolicy,
  unbornBranch,
  type IssueReading,
  type IssueSnapshot,
  type IssueState,
} from "@checkweigh/domain";
import { gitOf, type Engine } from "../engine";
import { Gone } from "../ports/failures";
import { againstBase, NOT_COMPARED, type AgainstBase } from "./against-base";
import { findCycle } from "./cycle";
import { readLogs } from "./logs";
import type { Observer } from "./observer";
import { withOwnPull } from "./own-pull";
import { readRide } from "./train";

/** Whether a repository's policy named a project when last read, so that the next read takes one query. */
const usesProjects = new WeakMap<Engine, Map<string, boolean>>();

export const issueObserver: Observer<IssueState, IssueReading, IssueSnapshot> = {
  async read(engine, state) {
    const adopted = state.work.attempt.origin === "theirs" && (await readPull(engine, state));
    if (adopted) return adopted;
    try {
      return await withOwnPull(engine.forge.repo(state.key.repo), state, await readIssue(engine, state));
    } catch (error) {
      // The number may be that of someone's pull request, also if a read that lagged has ended it before it began.
      const outcome = outcomeOf(state);
      const pull =
        error instanceof Gone &&
        (outcome === "unstarted" || outcome === "gone") &&
        (await readPull(engine, state));
      if (!pull) throw error;
      return pull;
    }
  },

  async complete(engine, state, reading): Promise<IssueSnapshot> {
    const repo = engine.forge.repo(state.key.repo);
    const baseName = baseNameOf(reading);
    const base = baseName === null ? undefined : await repo.readBase(baseName);
    const [compared, logs, cycle, train] = await Promise.all([
      compare(engine, state, reading, base?.sha ?? reading.repository.defaultSha),
      state.work.landing ? readLogs(repo, reading, state.work.delivery) : {},
      findCycle(repo, reading.issue),
      readRide(engine, state),
    ]);
    return { ...reading, base, ...compared, logs, cycle, train };
  },
};

/** Null for one of our own. What was said on that is for its issue, which is woken instead. */
async function readPull({ forge, store }: Engine, { key }: IssueState): Promise<IssueReading | null> {
  const reading = await forge.repo(key.repo).readPull(key.number);
  const owner = reading.head.isFork ? null : issueOfBranch(reading.head.name);
  if (owner && owner !== key.number) await store.wake([{ id: issueId(key.repo, owner) }]);
  return asIssue(reading);
}

async function readIssue(engine: Engine, state: IssueState): Promise<IssueReading> {
  const { key, work } = state;
  const repo = engine.forge.repo(key.repo);
  // Once its branch is deleted, only the name leads to the pull request, where a command may still be given.
  const branch = isActive(state) || work.delivery.pull ? work.attempt.branch : null;
  const read = (projects: boolean): Promise<IssueReading> => repo.readIssue(key.number, { branch, projects });
  const known = usesProjects.get(engine) ?? new Map<string, boolean>();
  usesProjects.set(engine, known);
  const guess = known.get(key.repo) ?? false;
  const reading = await read(guess);
  const parsed = parsePolicy(reading.repository.policyText);
  const wanted = parsed.ok && parsed.policy.project !== null;
  known.set(key.repo, wanted);
  return wanted && !guess ? read(true) : reading;
}

async function compare(
  engine: Engine,
  state: IssueState,
  reading: IssueReading,
  base: string,
): Promise<AgainstBase> {
  const { key, work } = state;
  const branch = reading.branch ?? (isActive(state) ? unbornBranch(work, base) : null);
  if (!branch || ownPull(reading, work)?.state === "merged") return NOT_COMPARED;
  const git = gitOf(engine, key.repo);
  // What was built on an adopted pull request's last base says nothing of its new one.
  const isRetargeted = work.attempt.origin === "theirs" && work.attempt.base !== baseNameOf(reading);
  const { unpushed, baseCommits } = isRetargeted ? { unpushed: null, baseCommits: [] } : work.attempt;
  const head = branch.head.sha;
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
