import { areaOf, isAfter, issueOfBranch, type Check, type RecentPull } from "@checkweigh/domain";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { nodesOf, type GraphClient } from "../graphql/client";
import {
  listOf,
  RecentPullNode,
  type CheckedCommitNode,
  type PullNode,
  type RepositoryNode,
} from "../graphql/nodes";
import * as queries from "../graphql/queries";
import * as select from "../graphql/selections";

/** A pull request's base. A check on a commit that it shares with a pull request may be one that only it gets. */
export interface Base {
  name: string;
  /** Newest first. */
  commits: string[];
}

const RecentPulls = z.object({ merged: listOf(RecentPullNode), unmerged: listOf(RecentPullNode) });

type ListedPull = RecentPull & Pick<RecentPullNode, "number" | "headRefName">;

/** How many pull requests' checks are remembered, to tell when they have changed. */
const MOST_REMEMBERED = 1000;

export function baseOf(
  { defaultBranchRef: ref }: RepositoryNode,
  { baseRefName, baseRefOid }: PullNode,
): Base {
  const commits =
    ref?.name === baseRefName ? nodesOf(ref.target.history).map(({ oid }) => oid) : [baseRefOid];
  return { name: baseRefName, commits };
}

export async function earlierChecks(graph: GraphClient, pull: PullNode, base: Base): Promise<string[]> {
  const commits = nodesOf(pull.latestCommits)
    .map(({ commit }) => commit)
    .filter(({ oid }) => oid !== pull.headRefOid && !base.commits.includes(oid));
  const ran = await Promise.all(commits.map((commit) => checksRunOn(graph, commit, null)));
  return [...new Set(ran.flat())];
}

/**
 * The checks of one repository's recent pull requests. One reading serves until the base moves or the
 * asker's own checks change, so it is never older than the results that it is compared with.
 */
export class CheckHistory {
  private reading: { of: string; pulls: Promise<ListedPull[]> } | null = null;
  private readonly checksSeen = new LRUCache<number, string>({ max: MOST_REMEMBERED });

  constructor(private readonly graph: GraphClient) {}

  async beside(asker: PullNode, checks: Check[], base: Base): Promise<RecentPull[]> {
    const seen = [asker.headRefOid, ...checks.map(({ id, status }) => `${id} ${status}`)].join();
    const of = `${base.name} ${base.commits[0]}`;
    if (!this.reading || this.reading.of !== of || this.checksSeen.get(asker.number) !== seen)
      this.reading = { of, pulls: readRecentPulls(this.graph, base) };
    this.checksSeen.set(asker.number, seen);

    const pulls = await this.reading.pulls.catch((error: unknown) => {
      this.reading = null;
      throw error;
    });
    // A repository may keep its slow checks for trains.
    return pulls
      .filter((pull) => pull.number !== asker.number && (isTrain(asker) || !isTrain(pull)))
      .map(({ isSettled, ran, areas }) => ({ isSettled, ran, areas }));
  }
}

async function readRecentPulls(graph: GraphClient, base: Base): Promise<ListedPull[]> {
  const { repository } = await graph.query(queries.recentPulls, RecentPulls, { base: base.name });
  // Anyone can open a pull request from a fork, and its workflows may never be allowed to run.
  const unmerged = nodesOf(repository.unmerged).filter(({ isCrossRepository }) => !isCrossRepository);
  const newestFirst = [...nodesOf(repository.merged), ...unmerged].sort((a, b) => b.number - a.number);
  return Promise.all(newestFirst.map((pull) => toListedPull(graph, pull, base)));
}

async function toListedPull(graph: GraphClient, pull: RecentPullNode, base: Base): Promise<ListedPull> {
  const { number, headRefName, state } = pull;
  const head = nodesOf(pull.commits)[0]?.commit;
  const isOurs = isTrain(pull) || issueOfBranch(headRefName) !== null;
  // After a fast-forward the head is the default branch's too, and goes on to get that branch's checks.
  const isShared = head && (head.oid === pull.mergeCommit?.oid || base.commits[0] === head.oid);
  return {
    number,
    headRefName,
    isSettled: !pull.isDraft && !(isOurs && state === "OPEN"),
    ran: head ? await checksRunOn(graph, head, isShared ? pull.mergedAt : null) : [],
    areas: [...new Set(nodesOf(pull.files).map(({ path }) => areaOf(path)))],
  };
}

/** A name is listed twice if both a check run and a status had it. */
async function checksRunOn(
  graph: GraphClient,
  { statusCheckRollup: rollup }: CheckedCommitNode,
  before: string | null,
): Promise<string[]> {
  const nodes = rollup ? await graph.all(rollup.id, select.checkNames, rollup.contexts) : [];
  const [runs, statuses] = [new Set<string>(), new Set<string>()];
  const isInTime = (at: string | null): boolean => !before || (at !== null && isAfter(before, at));
  for (const node of nodes) {
    if (node.__typename === "StatusContext") {
      if (isInTime(node.createdAt)) statuses.add(node.context);
    } else if (node.conclusion !== "SKIPPED" && isInTime(node.startedAt)) runs.add(node.name);
  }
  return [...runs, ...statuses];
}

function isTrain({ headRefName }: { headRefName: string }): boolean {
  return headRefName.startsWith("train/");
}
