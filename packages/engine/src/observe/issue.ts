import {
  asIssue,
  baseNameOf,
  isActive,
  itemId,
  ownPull,
  parsePolicy,
  unbornBranch,
  type IssueReading,
  type IssueSnapshot,
  type IssueState,
} from "@checkweigh/domain";
import { gitOf, type Engine } from "../engine";
import { Gone } from "../ports/failures";
import type { ForgeReads } from "../ports/forge";
import { againstBase, NOT_COMPARED, type AgainstBase } from "./against-base";
import { findCycle } from "./cycle";
import { readLogs } from "./logs";
import type { Observer } from "./observer";
import { readRide } from "./train";

/** Whether a repository's policy named a project when last read, so that the next read takes one query. */
const usesProjects = new Map<string, boolean>();

export const issueObserver: Observer<IssueState, IssueReading, IssueSnapshot> = {
  async read({ forge }, state) {
    const repo = forge.repo(state.key.repo);
    const readAsPull = async (): Promise<IssueReading | null> =>
      asIssue(await repo.readPull(state.key.number));
    const adopted = state.work.attempt.origin === "theirs" && (await readAsPull());
    if (adopted) return adopted;
    try {
      return await readIssue(repo, state);
    } catch (error) {
      // The number may be that of someone's pull request.
      const pull = error instanceof Gone && state.life.status === "unstarted" && (await readAsPull());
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

async function readIssue(repo: ForgeReads, state: IssueState): Promise<IssueReading> {
  const { key, work } = state;
  const read = (projects: boolean): Promise<IssueReading> =>
    repo.readIssue(key.number, { branch: isActive(state) ? work.attempt.branch : null, projects });
  const guess = usesProjects.get(key.repo) ?? false;
  const reading = await read(guess);
  const parsed = parsePolicy(reading.repository.policyText);
  const wanted = parsed.ok && parsed.policy.project !== null;
  usesProjects.set(key.repo, wanted);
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
  const { unpushed, baseCommits } = work.attempt;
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
