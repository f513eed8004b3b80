import type { Post, Reaction } from "../state/records";
import { limitLength } from "../state/refusal";
import { timestamp, type Scope } from "../state/scope";

const MAX_BODY = 65_536;

/** REST's name for each reaction, with GraphQL's. */
export const REACTIONS: Record<string, string> = {
  "+1": "THUMBS_UP",
  "-1": "THUMBS_DOWN",
  laugh: "LAUGH",
  hooray: "HOORAY",
  confused: "CONFUSED",
  heart: "HEART",
  rocket: "ROCKET",
  eyes: "EYES",
};

export function newPost(scope: Scope, resource: string, body: string): Post {
  limitLength(resource, "body", body, MAX_BODY);
  const at = timestamp();
  return {
    id: scope.db.nextId(),
    author: scope.actor,
    body,
    createdAt: at,
    updatedAt: at,
    edits: [],
    reactions: [],
  };
}

/** The original text joins the history with the first edit, as on GitHub. */
export function editPost(scope: Scope, resource: string, post: Post, body: string): void {
  limitLength(resource, "body", body, MAX_BODY);
  if (body === post.body) return;
  if (post.edits.length === 0)
    post.edits.push({ id: scope.db.nextId(), editor: post.author, body: post.body, at: post.createdAt });
  post.body = body;
  post.updatedAt = timestamp();
  post.edits.push({ id: scope.db.nextId(), editor: scope.actor, body, at: post.updatedAt });
}

export function react(scope: Scope, post: Post, content: string): { reaction: Reaction; isNew: boolean } {
  const existing = post.reactions.find(
    (reaction) => reaction.login === scope.actor && reaction.content === content,
  );
  const reaction = existing ?? { id: scope.db.nextId(), login: scope.actor, content, createdAt: timestamp() };
  if (!existing) post.reactions.push(reaction);
  return { reaction, isNew: !existing };
}
