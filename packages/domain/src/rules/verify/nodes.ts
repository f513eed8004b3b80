import type { BranchReading } from "../../words/snapshot/issue";
import type { PullRequest } from "../../words/snapshot/pull";
import { isUnfinished } from "../../words/snapshot/repository";
import { descriptionMarker } from "../marks/description";
import { markedComments } from "../marks/markers";
import type { PullNode, TreeNode } from "./tree";

/** The part of an item's node that tells of its branch and pull request. */
export function branchNodes({ branch, pull }: BranchReading): TreeNode {
  return {
    hasBranch: branch !== null,
    head: branch && { sha: branch.head.sha, tree: branch.head.tree, parent: branch.head.parents[0] },
    hasPR: pull !== null && pull.state !== "closed",
    pr: pull && pullNode(pull),
  };
}

/** A job that waits for others is replaced only once they end, so a workflow that runs again voids all its results. */
export function standingCheckIds({ checks }: Pick<PullRequest, "checks">): string[] {
  const running = checks?.filter(isUnfinished).map(({ actions }) => actions?.runId);
  return (
    checks?.filter(({ actions }) => !actions || !running?.includes(actions.runId)).map(({ id }) => id) ?? []
  );
}

function pullNode(pull: PullRequest): PullNode {
  const replies = markedComments(pull.threads.flatMap(({ comments }) => comments)).map(
    ({ marker }) => marker,
  );
  return {
    state: pull.state,
    isDraft: pull.isDraft,
    base: pull.base,
    headSha: pull.headSha,
    hasMergeCommit: pull.state === "merged" && pull.mergeCommit !== null,
    isQueued: pull.isQueued || pull.state === "merged",
    reviewers: pull.requestedReviewers.map(({ name }) => name),
    checkIds: standingCheckIds(pull),
    markers: [...replies, descriptionMarker(pull.body) ?? []].flat(),
  };
}
