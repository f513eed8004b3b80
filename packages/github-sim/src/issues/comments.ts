import { requireRole } from "../accounts/users";
import { repoOf } from "../repos/lookup";
import type { Issue, Post } from "../state/records";
import { invalid } from "../state/refusal";
import type { Scope } from "../state/scope";
import { commentView, issueView } from "../views/issue";
import { announce } from "../webhooks/announce";
import { touch } from "./lookup";
import { editPost, newPost } from "./posts";

export function addComment(scope: Scope, issue: Issue, body: string): Post {
  const comment = newPost(scope, "IssueComment", filled(body));
  touch(scope, issue).comments.push(comment);
  announceComment(scope, issue, comment, { action: "created" });
  return comment;
}

export function editComment(scope: Scope, issue: Issue, comment: Post, body: string): void {
  requireAuthorOrWriter(scope, issue, comment);
  const from = comment.body;
  const text = filled(body);
  touch(scope, issue);
  editPost(scope, "IssueComment", comment, text);
  announceComment(scope, issue, comment, { action: "edited", changes: { body: { from } } });
}

export function deleteComment(scope: Scope, issue: Issue, comment: Post): void {
  requireAuthorOrWriter(scope, issue, comment);
  touch(scope, issue).comments = issue.comments.filter((other) => other !== comment);
  announceComment(scope, issue, comment, { action: "deleted" });
}

function filled(body: string): string {
  if (body.trim() === "") throw invalid("IssueComment", { field: "body", message: "Body cannot be blank" });
  return body;
}

function requireAuthorOrWriter(scope: Scope, issue: Issue, comment: Post): void {
  if (comment.author !== scope.actor) requireRole(scope, repoOf(scope, issue), "write");
}

function announceComment(scope: Scope, issue: Issue, comment: Post, fields: object): void {
  announce(scope, "issue_comment", repoOf(scope, issue), () => ({
    ...fields,
    issue: issueView(scope, issue),
    comment: commentView(scope, issue, comment),
  }));
}
