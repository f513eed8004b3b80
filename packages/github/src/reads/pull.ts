import { NO_CHECK_SIGNS, type PullRequest, type Review } from "@checkweigh/domain";
import { z } from "zod";
import { nodesOf, type GraphClient } from "../graphql/client";
import type { PullNode, RepositoryNode, ReviewNode } from "../graphql/nodes";
import * as select from "../graphql/selections";
import type { RepoClient } from "../http/repo-client";
import { toComments, toTimeline } from "./activity";
import { baseOf, earlierChecks, type Base } from "./check-history";
import { readHeadChecks } from "./checks";
import { loginOf, type People } from "./people";
import type { Source } from "./source";

const STATES = { OPEN: "open", CLOSED: "closed", MERGED: "merged" } as const;
const DECISIONS = {
  APPROVED: "approved",
  CHANGES_REQUESTED: "changesRequested",
  REVIEW_REQUIRED: "required",
} as const;
const REVIEW_STATES = {
  APPROVED: "approved",
  CHANGES_REQUESTED: "changesRequested",
  COMMENTED: "commented",
  DISMISSED: "dismissed",
} as const;
const MERGE_STATES: Record<string, PullRequest["mergeState"]> = {
  CLEAN: "clean",
  HAS_HOOKS: "clean",
  DIRTY: "dirty",
  BLOCKED: "blocked",
  DRAFT: "blocked",
  BEHIND: "behind",
  UNSTABLE: "unstable",
};

export async function toPull(
  source: Source,
  node: PullNode,
  repository: RepositoryNode,
  people: People,
  checksHidden: boolean,
): Promise<PullRequest> {
  const { graph } = source;
  const [labels, reviews, threads, comments, timeline, checked] = await Promise.all([
    node.labels ? graph.all(node.id, select.pullLabels, node.labels) : [],
    node.reviews
      ? graph.all(node.id, select.reviews, node.reviews).then((all) => toReviews(all, people))
      : [],
    readThreads(graph, node, people),
    graph.all(node.id, select.pullComments, node.comments).then((all) => toComments(all, people)),
    toTimeline(node.timelineItems, people),
    checksHidden
      ? { checks: null, checkSigns: NO_CHECK_SIGNS }
      : readChecks(source, node, baseOf(repository, node)),
    source.nudgeMergeability(node),
  ]);
  return {
    number: node.number,
    nodeId: node.id,
    url: node.url,
    title: node.title,
    body: node.body ?? "",
    state: STATES[node.state],
    isDraft: node.isDraft,
    updatedAt: node.updatedAt,
    base: node.baseRefName,
    headSha: node.headRefOid,
    changedAt:
      nodesOf(node.dated).findLast(({ commit }) => nodesOf(commit.parents).length < 2)?.commit
        .committedDate ?? null,
    labels: labels.map(({ name }) => name),
    mergeCommit: node.mergeCommit?.oid ?? null,
    mergeState: MERGE_STATES[node.mergeStateStatus] ?? "unknown",
    reviewDecision: node.reviewDecision && DECISIONS[node.reviewDecision],
    reviews,
    requestedReviewers: nodesOf(node.reviewRequests).flatMap(({ requestedReviewer: who, asCodeOwner }) => {
      const name = who?.login ? loginOf(who) : who?.combinedSlug;
      return name ? [{ name, asCodeOwner }] : [];
    }),
    threads,
    ...(nodesOf(node.reviews).some(({ state }) => state === "PENDING") && { hasDraftReview: true }),
    comments,
    ...checked,
    isQueued: node.isInMergeQueue,
    timeline,
  };
}

async function readChecks(
  { graph, checkHistory }: Source,
  node: PullNode,
  base: Base,
): Promise<Pick<PullRequest, "checks" | "checkSigns">> {
  // Just after a push the commit list can trail the head, and the old head's checks say nothing of the new.
  const head = nodesOf(node.commits).find(({ commit }) => commit.oid === node.headRefOid)?.commit;
  const { checks, ...signs } = await readHeadChecks(graph, head);
  // What is missing matters only near a merge. A check that is running or red need not stop one, if another has passed.
  const statuses = checks.map(({ status }) => status);
  const isStopped =
    !statuses.includes("passed") && (statuses.includes("pending") || statuses.includes("failed"));
  const isDue = node.state === "OPEN" && !node.isDraft && !isStopped;
  const [earlier, recentPulls] = isDue
    ? await Promise.all([earlierChecks(graph, node, base), checkHistory.beside(node, checks, base)])
    : [[], []];
  return { checks, checkSigns: { ...signs, earlier, recentPulls } };
}

async function toReviews(nodes: ReviewNode[], people: People): Promise<Review[]> {
  const reviews = await Promise.all(
    nodes.map(async ({ id, author, state, body, commit, submittedAt: at }) => {
      if (state === "PENDING" || at === null) return [];
      return [
        {
          id,
          author: await people(author),
          state: REVIEW_STATES[state],
          body,
          commit: commit?.oid ?? null,
          at,
        },
      ];
    }),
  );
  // GitHub lists them by when they were begun.
  return reviews.flat().sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

async function readThreads(
  graph: GraphClient,
  pull: PullNode,
  people: People,
): Promise<PullRequest["threads"]> {
  const threads = await graph.all(pull.id, select.threads, pull.reviewThreads);
  const read = await Promise.all(
    threads.map(async ({ comments, opening, ...thread }) => {
      const all = await graph.all(thread.id, select.threadComments, comments);
      // GitHub shows the viewer the comments of its own unsubmitted review.
      return {
        ...thread,
        hunk: nodesOf(opening)[0]?.diffHunk,
        comments: await toComments(
          all.filter(({ state }) => state !== "PENDING"),
          people,
        ),
      };
    }),
  );
  return read.filter(({ comments }) => comments.length > 0);
}

export async function readPullBody(rest: RepoClient, pull: number): Promise<string> {
  return (await rest.get(`/pulls/${pull}`, z.object({ body: z.string().nullable() }))).body ?? "";
}
