import { issueKey } from "../issues/lookup";
import { repoOf } from "../repos/lookup";
import { nodeId } from "../state/node-id";
import type { Discussion, DiscussionComment } from "../state/records";
import type { Scope } from "../state/scope";
import { postView } from "./issue";
import { apiUrlOf, pageUrlOf } from "./repo";

export function discussionUrl(scope: Scope, discussion: Discussion): string {
  return `${pageUrlOf(scope, repoOf(scope, discussion))}/discussions/${discussion.number}`;
}

export function categorySlug(name: string): string {
  return name.toLowerCase().replace(/\W+/g, "-");
}

export function discussionView(scope: Scope, discussion: Discussion): object {
  const repo = repoOf(scope, discussion);
  const { number, title, category: name, closedAt, comments } = discussion;
  return {
    ...postView(scope, repo, discussion, `${apiUrlOf(scope, repo)}/discussions/${number}`),
    node_id: nodeId("D", issueKey(discussion)),
    number,
    title,
    state: closedAt ? "closed" : "open",
    state_reason: closedAt && "resolved",
    locked: false,
    active_lock_reason: null,
    comments: comments.length,
    answer_html_url: null,
    answer_chosen_at: null,
    answer_chosen_by: null,
    html_url: discussionUrl(scope, discussion),
    repository_url: apiUrlOf(scope, repo),
    category: {
      id: repo.id,
      repository_id: repo.id,
      name,
      slug: categorySlug(name),
      emoji: "",
      description: "",
      is_answerable: name === "Q&A",
      created_at: repo.createdAt,
      updated_at: repo.createdAt,
    },
  };
}

export function discussionCommentView(
  scope: Scope,
  discussion: Discussion,
  comment: DiscussionComment,
): object {
  const repo = repoOf(scope, discussion);
  return {
    ...postView(scope, repo, comment, `${apiUrlOf(scope, repo)}/discussions/comments/${comment.id}`),
    node_id: nodeId("DC", issueKey(discussion), comment.id),
    discussion_id: discussion.id,
    parent_id: comment.replyTo,
    child_comment_count: discussion.comments.filter(({ replyTo }) => replyTo === comment.id).length,
    html_url: `${discussionUrl(scope, discussion)}#discussioncomment-${comment.id}`,
    repository_url: apiUrlOf(scope, repo),
  };
}
