import { issuesClosedBy, prose } from "../issues/closing-keywords";
import { issueKey } from "../issues/lookup";
import { baseTip, isOutdated, mergedTree, pullCommits, pullFiles } from "../pulls/changes";
import { latestPerAuthor, mergeState, opinions, reviewDecision } from "../pulls/mergeability";
import { queueOf } from "../pulls/queue";
import { isPending, visibleComments, visibleReviews } from "../pulls/reviews";
import { repoOf, rulesFor } from "../repos/lookup";
import { nodeId } from "../state/node-id";
import type { Pull, QueueEntry, Review, ReviewComment, ReviewThread } from "../state/records";
import { settingsOf } from "../state/scope";
import { lineTotals } from "../views/commit";
import { issuePageUrl } from "../views/issue";
import { pullId } from "../views/pull";
import { diffHunk } from "../views/review";
import { accountNode } from "./account";
import { rollupNode } from "./checks";
import { commitNode } from "./commit";
import { connection, listField, upper, type GraphNode, type Page } from "./connection";
import { conversationFields } from "./conversation";
import type { GraphScope } from "./graph-scope";
import { postFields } from "./post";
import { refNode } from "./ref";

export function pullState({ state, pull }: Pull): string {
  return pull.merged ? "MERGED" : state.toUpperCase();
}

export function pullNode(scope: GraphScope, issue: Pull): GraphNode {
  const { pull } = issue;
  const { merged } = pull;
  const [repo, headRepo] = [repoOf(scope, issue), repoOf(scope, { repoId: pull.headRepoId })];
  const reviews = (list: Review[], page: Page) =>
    connection(list, page, (review) => reviewNode(scope, issue, review));
  const files = () => pullFiles(scope, issue);
  return Object.assign(conversationFields(scope, issue), {
    __typename: "PullRequest",
    databaseId: pullId(issue),
    fullDatabaseId: String(pullId(issue)),
    state: pullState(issue),
    isDraft: pull.draft,
    isCrossRepository: headRepo !== repo,
    headRefName: pull.head,
    headRefOid: pull.headSha,
    headRef: () => refNode(scope, headRepo, `refs/heads/${pull.head}`),
    headRepository: () => scope.parents.repository(scope, headRepo),
    headRepositoryOwner: () => accountNode(scope, headRepo.owner),
    baseRefName: pull.base,
    baseRefOid: () => baseTip(scope, issue),
    baseRef: () => refNode(scope, repo, `refs/heads/${pull.base}`),
    mergeable: () =>
      issue.state === "closed" ? "UNKNOWN" : mergedTree(scope, issue) ? "MERGEABLE" : "CONFLICTING",
    mergeStateStatus: () =>
      settingsOf(scope).lazyMergeability && pull.askedFor !== pull.headSha
        ? "UNKNOWN"
        : upper(mergeState(scope, issue)),
    merged: merged !== null,
    mergedAt: merged?.at,
    mergedBy: () => merged && accountNode(scope, merged.by),
    mergeCommit: () => merged && commitNode(scope, repo, merged.sha),
    autoMergeRequest: null,
    isMergeQueueEnabled: Boolean(rulesFor(repo, pull.base)?.mergeQueue),
    isInMergeQueue: pull.queued !== null,
    mergeQueueEntry: () => pull.queued && queueEntryNode(scope, issue, pull.queued),
    reviewDecision: () => reviewDecision(scope, issue),
    reviews: ({ states, author, ...page }: Page & { states?: string[]; author?: string }) =>
      reviews(
        visibleReviews(scope, issue).filter(
          (review) => (states?.includes(review.state) ?? true) && review.author === (author ?? review.author),
        ),
        page,
      ),
    latestReviews: (page: Page) => reviews(latestPerAuthor(visibleReviews(scope, issue)), page),
    latestOpinionatedReviews: (args: Page & { writersOnly: boolean }) =>
      reviews(opinions(scope, issue, args), args),
    reviewRequests: listField(
      () => pull.reviewRequests,
      ({ login, asCodeOwner }) => ({ asCodeOwner, requestedReviewer: accountNode(scope, login) }),
    ),
    reviewThreads: listField(
      () => pull.threads.filter((thread) => visibleComments(scope, issue, thread).length > 0),
      (thread) => threadNode(scope, issue, thread),
    ),
    commits: listField(
      () => pullCommits(scope, issue),
      (sha) => ({ commit: commitNode(scope, repo, sha) }),
    ),
    statusCheckRollup: () => rollupNode(scope, repo, pull.headSha),
    files: listField(files, (file) => ({
      ...file,
      changeType: file.status === "removed" ? "DELETED" : upper(file.status),
    })),
    changedFiles: () => files().length,
    additions: () => lineTotals(files()).additions,
    deletions: () => lineTotals(files()).deletions,
    closingIssuesReferences: listField(
      () => (pull.base === repo.defaultBranch ? issuesClosedBy(scope, repo, prose(issue.body)) : []),
      (other) => scope.parents.issue(scope, other),
    ),
  });
}

export function queueEntryNode(scope: GraphScope, issue: Pull, entry: QueueEntry): GraphNode {
  const repo = repoOf(scope, issue);
  return {
    id: nodeId("MQE", entry.id),
    state: entry.candidate ? "AWAITING_CHECKS" : "QUEUED",
    position: () => queueOf(scope, repo).findIndex((queued) => queued.issue === issue) + 1,
    enqueuedAt: entry.at,
    enqueuer: () => accountNode(scope, entry.by),
    headCommit: () => entry.candidate && commitNode(scope, repo, entry.candidate.sha),
    pullRequest: () => pullNode(scope, issue),
  };
}

export function reviewNode(scope: GraphScope, issue: Pull, review: Review): GraphNode {
  return Object.assign(postFields(scope, issue, review), {
    __typename: "PullRequestReview",
    id: nodeId("PRR", issueKey(issue), review.id),
    url: () => `${issuePageUrl(scope, issue)}#pullrequestreview-${review.id}`,
    state: review.state,
    submittedAt: review.state === "PENDING" ? null : review.createdAt,
    commit: () => commitNode(scope, repoOf(scope, issue), review.sha),
  });
}

export function threadNode(scope: GraphScope, issue: Pull, thread: ReviewThread): GraphNode {
  return {
    __typename: "PullRequestReviewThread",
    id: nodeId("PRRT", issueKey(issue), thread.id),
    path: thread.path,
    line: () => (isOutdated(scope, issue, thread) ? null : thread.line),
    originalLine: thread.line,
    startLine: null,
    isOutdated: () => isOutdated(scope, issue, thread),
    isResolved: thread.resolvedBy !== null,
    resolvedBy: () => thread.resolvedBy && accountNode(scope, thread.resolvedBy),
    comments: listField(
      () => visibleComments(scope, issue, thread),
      (comment) => reviewCommentNode(scope, issue, thread, comment),
    ),
  };
}

export function reviewCommentNode(
  scope: GraphScope,
  issue: Pull,
  thread: ReviewThread,
  comment: ReviewComment,
): GraphNode {
  return Object.assign(postFields(scope, issue, comment), {
    __typename: "PullRequestReviewComment",
    id: nodeId("PRRC", issueKey(issue), comment.id),
    url: () => `${issuePageUrl(scope, issue)}#discussion_r${comment.id}`,
    path: thread.path,
    line: thread.line,
    state: isPending(issue, comment) ? "PENDING" : "SUBMITTED",
    diffHunk: () => diffHunk(scope, issue, thread),
    originalCommit: () => commitNode(scope, repoOf(scope, issue), thread.sha),
  });
}
