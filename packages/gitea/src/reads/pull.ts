import type { PullRequest } from "@checkweigh/domain";
import { titled } from "../drafts";
import type { PullData } from "../http/shapes";
import { idOf } from "../ids";
import { openBlockersOf } from "./blockers";
import { readCheckSigns } from "./check-signs";
import { readStatuses, type Status } from "./checks";
import { listComments, withReactions } from "./comments";
import { firstParents } from "./git-objects";
import { labelsOf } from "./issue";
import { isGreen, meets } from "./required-checks";
import { decisionOf, inOrder, ReviewData, toRequests, toReviews } from "./reviews";
import type { Protection } from "./rules";
import type { Look } from "./source";
import { readThreads } from "./threads";
import { readEvents, toTimeline } from "./timeline";

/** `base` is null if that branch is gone. */
export async function toPull(
  look: Look,
  data: PullData,
  base: Protection | null,
): Promise<{ pull: PullRequest; statuses: Status[] }> {
  const { api, people, source } = look;
  const { number } = data;
  const isOpen = data.state === "open";
  // Gitea gives the branch's present head even for a pull request that was closed long ago.
  const headSha =
    isOpen && data.head.sha ? data.head.sha : ((await source.git.pullHead(number)) ?? data.head.sha);
  const [statuses, log, events, rows, comments, blockers] = await Promise.all([
    headSha ? readStatuses(api, headSha) : [],
    headSha ? source.git.log(headSha) : [],
    readEvents(look, number),
    api.list(`/pulls/${number}/reviews`, ReviewData),
    listComments(look, number).then((all) => withReactions(look, all)),
    isOpen ? openBlockersOf(api, number) : [],
  ]);
  const line = firstParents(log);
  const reviews = inOrder(rows, events);
  const [threads, checkSigns] = await Promise.all([
    readThreads(look, number, reviews),
    readCheckSigns(look, data, statuses, line),
  ]);
  const reviewDecision = decisionOf(reviews, base?.rules.requiredApprovals ?? 0);
  const breaksRule =
    blockers.length > 0 ||
    (reviewDecision ?? "approved") !== "approved" ||
    base?.rules.restricted === "barred" ||
    !meets(base?.patterns ?? [], statuses);

  const pull: PullRequest = {
    number,
    nodeId: idOf("issue", number),
    url: data.html_url,
    title: titled(data.title, false),
    body: data.body,
    state: data.merged ? "merged" : data.state,
    isDraft: data.draft,
    updatedAt: data.updated_at,
    base: data.base.label,
    headSha,
    changedAt: line.find(({ parents }) => parents.length < 2)?.at ?? null,
    labels: labelsOf(data),
    mergeCommit: (data.merged && data.merge_commit_sha) || null,
    mergeState: mergeStateOf(look, data, breaksRule, statuses),
    reviewDecision,
    reviews: toReviews(look, reviews),
    requestedReviewers: toRequests(look, reviews),
    threads,
    ...(reviews.some(({ state, user }) => state === "PENDING" && people.isViewer(user)) && {
      hasDraftReview: true,
    }),
    comments,
    checks: statuses.map(({ check }) => check),
    checkSigns,
    ...(blockers.length > 0 && { blockedBy: blockers }),
    isQueued: false,
    timeline: toTimeline(look, events, true),
  };
  return { pull, statuses };
}

/** Never `behind`: Gitea's merge base trails a push, and the planner compares the branches itself. */
function mergeStateOf(
  { source }: Look,
  data: PullData,
  breaksRule: boolean,
  statuses: Status[],
): PullRequest["mergeState"] {
  if (data.state !== "open") return "unknown";
  if (data.draft) return "blocked";
  const mergeability = source.mergeability.of(data);
  if (mergeability === "conflict") return "dirty";
  if (breaksRule) return "blocked";
  if (mergeability === "checking") return "unknown";
  return statuses.every(isGreen) ? "clean" : "unstable";
}
