import { associationOf } from "../accounts/users";
import { issueKey } from "../issues/lookup";
import { baseTip } from "../pulls/changes";
import { repoOf } from "../repos/lookup";
import { nodeId } from "../state/node-id";
import type { Pull, Review, ReviewComment, ReviewThread } from "../state/records";
import type { Scope } from "../state/scope";
import { issuePageUrl, postView } from "./issue";
import { hrefs, pullApiUrl } from "./pull";
import { apiUrlOf } from "./repo";
import { userView } from "./user";

export function reviewView(scope: Scope, issue: Pull, review: Review): object {
  const html = `${issuePageUrl(scope, issue)}#pullrequestreview-${review.id}`;
  return {
    id: review.id,
    node_id: nodeId("PRR", issueKey(issue), review.id),
    user: userView(scope, review.author),
    body: review.body,
    state: review.state,
    commit_id: review.sha,
    submitted_at: review.createdAt,
    author_association: associationOf(scope, repoOf(scope, issue), review.author),
    html_url: html,
    pull_request_url: pullApiUrl(scope, issue),
    _links: hrefs({ html, pull_request: pullApiUrl(scope, issue) }),
  };
}

export function diffHunk(scope: Scope, issue: Pull, { sha, path }: ReviewThread): string {
  return (
    scope
      .git(issue.repoId)
      .differ.changes(baseTip(scope, issue), sha)
      .find((file) => file.path === path)?.patch ?? ""
  );
}

export function reviewCommentView(
  scope: Scope,
  issue: Pull,
  thread: ReviewThread,
  comment: ReviewComment,
): object {
  const repo = repoOf(scope, issue);
  const self = `${apiUrlOf(scope, repo)}/pulls/comments/${comment.id}`;
  const html = `${issuePageUrl(scope, issue)}#discussion_r${comment.id}`;
  const line = thread.line ?? 1;
  return {
    ...postView(scope, repo, comment, self),
    node_id: nodeId("PRRC", issueKey(issue), comment.id),
    pull_request_review_id: comment.reviewId,
    path: thread.path,
    diff_hunk: diffHunk(scope, issue, thread),
    commit_id: thread.sha,
    original_commit_id: thread.sha,
    subject_type: thread.line ? "line" : "file",
    line,
    original_line: line,
    position: line,
    original_position: line,
    side: "RIGHT",
    start_line: null,
    original_start_line: null,
    start_side: null,
    ...(thread.comments[0] !== comment && { in_reply_to_id: thread.comments[0]?.id }),
    html_url: html,
    pull_request_url: pullApiUrl(scope, issue),
    _links: hrefs({ self, html, pull_request: pullApiUrl(scope, issue) }),
  };
}
