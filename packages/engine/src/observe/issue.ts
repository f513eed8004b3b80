import {
  failingPart,
  itemId,
  ownPull,
  type Comparison,
  type IssueReading,
  type IssueSnapshot,
  type IssueWork,
  type ItemState,
} from "@checkweigh/domain";
import { gitOf, type Engine } from "../engine";
import type { GitHubReads } from "../ports/github";
import { findCycle } from "./cycle";
import type { Observer } from "./observer";

const LOG_CHARACTERS = 8000;
const MAX_LOGS = 5;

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
    const [comparison, logs, cycle] = await Promise.all([
      compare(engine, state, reading),
      readLogs(repo, state, reading),
      findCycle(repo, reading.issue),
    ]);
    return { ...reading, comparison, logs, cycle };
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

/** Only once a second try has failed too: until then no agent needs them. */
async function readLogs(
  repo: GitHubReads,
  { stage, work }: ItemState<IssueWork>,
  { pull }: IssueReading,
): Promise<Record<string, string>> {
  if (stage !== "landed" || !pull?.checks || work.rerunHead !== pull.headSha) return {};
  if (pull.checks.some(({ status }) => status === "pending")) return {};
  const logs: Record<string, string> = {};
  for (const { id, actions } of pull.checks.filter(({ status }) => status === "failed").slice(0, MAX_LOGS)) {
    const log = actions && (await repo.readJobLog(actions.jobId));
    if (log) logs[id] = failingPart(log, LOG_CHARACTERS);
  }
  return logs;
}
