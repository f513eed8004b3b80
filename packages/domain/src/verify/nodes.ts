import type { BranchReading } from "../snapshot/issue";
import type { PullRequest } from "../snapshot/pull";
import { descriptionMarker } from "../trust/description";
import { markedComments } from "../trust/markers";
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
    checkIds: pull.checks?.map(({ id }) => id) ?? [],
    markers: [...replies, descriptionMarker(pull.body) ?? []].flat(),
  };
}
