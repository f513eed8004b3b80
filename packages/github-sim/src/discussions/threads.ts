import { requireRole } from "../accounts/users";
import { checkTitle, nextNumber } from "../issues/lifecycle";
import { issueKey } from "../issues/lookup";
import { editPost, newPost } from "../issues/posts";
import { repoOf } from "../repos/lookup";
import type { Discussion, DiscussionComment, Post, Repo } from "../state/records";
import { Refusal } from "../state/refusal";
import { timestamp, type Scope } from "../state/scope";
import { discussionCommentView, discussionView } from "../views/discussion";
import { announce } from "../webhooks/announce";

/** Every repository has GitHub's default categories; no API adds one. */
export const CATEGORIES = ["Announcements", "General", "Ideas", "Q&A"];

export function createDiscussion(
  scope: Scope,
  repo: Repo,
  category: string,
  title: string,
  body: string,
): Discussion {
  checkTitle(title);
  const discussion = {
    ...newPost(scope, "Discussion", body),
    repoId: repo.id,
    number: nextNumber(scope, repo),
    title,
    category,
    closedAt: null,
    comments: [],
  };
  changed(scope, discussion, "discussion", () => ({ action: "created" }));
  return discussion;
}

export function editDiscussion(
  scope: Scope,
  discussion: Discussion,
  { title, body }: { title?: string; body?: string },
): void {
  requireAuthorOrWriter(scope, discussion, discussion);
  checkTitle(title ?? discussion.title);
  editPost(scope, "Discussion", discussion, body ?? discussion.body);
  discussion.title = title ?? discussion.title;
  changed(scope, discussion, "discussion", () => ({ action: "edited" }));
}

export function closeDiscussion(scope: Scope, discussion: Discussion): void {
  requireAuthorOrWriter(scope, discussion, discussion);
  discussion.closedAt ??= timestamp();
  changed(scope, discussion, "discussion", () => ({ action: "closed" }));
}

export function addDiscussionComment(
  scope: Scope,
  discussion: Discussion,
  body: string,
  parent?: DiscussionComment,
): DiscussionComment {
  if (parent?.replyTo) throw new Refusal(422, "Parent comment is already in a thread, cannot reply to it");
  const comment = { ...newPost(scope, "DiscussionComment", body), replyTo: parent?.id ?? null };
  discussion.comments.push(comment);
  commentChanged(scope, discussion, comment, { action: "created" });
  return comment;
}

export function editDiscussionComment(
  scope: Scope,
  discussion: Discussion,
  comment: DiscussionComment,
  body: string,
): void {
  requireAuthorOrWriter(scope, discussion, comment);
  const from = comment.body;
  editPost(scope, "DiscussionComment", comment, body);
  commentChanged(scope, discussion, comment, { action: "edited", changes: { body: { from } } });
}

/** A comment with replies stays as an empty shell. */
export function deleteDiscussionComment(
  scope: Scope,
  discussion: Discussion,
  comment: DiscussionComment,
): void {
  requireAuthorOrWriter(scope, discussion, comment);
  if (discussion.comments.some(({ replyTo }) => replyTo === comment.id)) comment.body = "";
  else discussion.comments = discussion.comments.filter((other) => other !== comment);
  commentChanged(scope, discussion, comment, { action: "deleted" });
}

function requireAuthorOrWriter(scope: Scope, discussion: Discussion, post: Post): void {
  if (post.author !== scope.actor) requireRole(scope, repoOf(scope, discussion), "write");
}

function commentChanged(
  scope: Scope,
  discussion: Discussion,
  comment: DiscussionComment,
  fields: object,
): void {
  changed(scope, discussion, "discussion_comment", () => ({
    ...fields,
    comment: discussionCommentView(scope, discussion, comment),
  }));
}

function changed(scope: Scope, discussion: Discussion, event: string, fields: () => object): void {
  scope.db.discussions.set(issueKey(discussion), discussion).updatedAt = timestamp();
  announce(scope, event, repoOf(scope, discussion), () => ({
    ...fields(),
    discussion: discussionView(scope, discussion),
  }));
}
