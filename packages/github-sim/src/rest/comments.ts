import { z } from "zod";
import type { Reply } from "../http/exchange";
import { addComment, deleteComment, editComment } from "../issues/comments";
import { issuesOf, save } from "../issues/lookup";
import { react, REACTIONS } from "../issues/posts";
import type { Issue, Post } from "../state/records";
import { found } from "../state/refusal";
import { commentView, reactionView } from "../views/issue";
import { updatedSince } from "./listing";
import { created, issueOf, noContent, ok, paged, type RepoCall, type Routes } from "./route";

export const Comment = z.object({ body: z.string() });
const NewReaction = z.object({ content: z.enum(Object.keys(REACTIONS)) });

export const commentRoutes: Routes = {
  "GET /issues/comments": (call) => {
    const { scope, repo, query } = call;
    const comments = issuesOf(scope, repo).flatMap((issue) =>
      updatedSince(call, issue.comments).map((comment) => ({ issue, comment })),
    );
    comments.sort(
      (a, b) =>
        (query.sort === "updated" && a.comment.updatedAt.localeCompare(b.comment.updatedAt)) ||
        a.comment.id - b.comment.id,
    );
    if (query.sort && query.direction !== "asc") comments.reverse();
    return paged(call, comments, ({ issue, comment }) => commentView(scope, issue, comment));
  },
  "GET /issues/comments/{comment_id}": (call) => ok(commentView(call.scope, ...commentOf(call))),
  "PATCH /issues/comments/{comment_id}": (call) => {
    const [issue, comment] = commentOf(call);
    editComment(call.scope, issue, comment, call.body(Comment).body);
    return ok(commentView(call.scope, issue, comment));
  },
  "DELETE /issues/comments/{comment_id}": (call) => {
    deleteComment(call.scope, ...commentOf(call));
    return noContent;
  },
  "GET /issues/comments/{comment_id}/reactions": (call) => listReactions(call, commentOf(call)[1]),
  "POST /issues/comments/{comment_id}/reactions": (call) => addReaction(call, ...commentOf(call)),
  "DELETE /issues/comments/{comment_id}/reactions/{reaction_id}": (call) =>
    removeReaction(call, ...commentOf(call)),
  "GET /issues/{issue_number}/comments": (call) => {
    const issue = issueOf(call);
    return paged(call, updatedSince(call, issue.comments), (comment) =>
      commentView(call.scope, issue, comment),
    );
  },
  "POST /issues/{issue_number}/comments": (call) => {
    const issue = issueOf(call);
    return created(commentView(call.scope, issue, addComment(call.scope, issue, call.body(Comment).body)));
  },
  "GET /issues/{issue_number}/reactions": (call) => listReactions(call, issueOf(call)),
  "POST /issues/{issue_number}/reactions": (call) => addReaction(call, issueOf(call), issueOf(call)),
  "DELETE /issues/{issue_number}/reactions/{reaction_id}": (call) =>
    removeReaction(call, issueOf(call), issueOf(call)),
};

function commentOf({ scope, repo, param }: RepoCall): [Issue, Post] {
  const id = Number(param("comment_id"));
  const issue = found(
    issuesOf(scope, repo).find(({ comments }) => comments.some((comment) => comment.id === id)),
  );
  return [issue, found(issue.comments.find((comment) => comment.id === id))];
}

function listReactions(call: RepoCall, post: Post): Reply {
  const reactions = post.reactions.filter(({ content }) => content === (call.query.content ?? content));
  return paged(call, reactions, (reaction) => reactionView(call.scope, reaction));
}

function addReaction({ scope, body }: RepoCall, issue: Issue, post: Post): Reply {
  save(scope, issue);
  const { reaction, isNew } = react(scope, post, body(NewReaction).content);
  return (isNew ? created : ok)(reactionView(scope, reaction));
}

function removeReaction({ scope, param }: RepoCall, issue: Issue, post: Post): Reply {
  const own = found(
    post.reactions.find(({ id, login }) => id === Number(param("reaction_id")) && login === scope.actor),
  );
  save(scope, issue);
  post.reactions = post.reactions.filter((reaction) => reaction !== own);
  return noContent;
}
