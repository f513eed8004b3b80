import { hasMarker, type Comment } from "@checkweigh/domain";
import { z } from "zod";
import { listOf } from "../http/reply";
import { CommentData, User } from "../http/shapes";
import { idOf } from "../ids";
import type { People } from "./people";
import type { Look } from "./source";

/** Each comment's reactions take a call of their own, so only those that we may have reacted to are asked about. */
const NEWEST_ASKED = 10;
const COMMANDS_ASKED = 100;

const Reaction = z.object({ user: User.nullish(), content: z.string() });

function hasOurs(reactions: z.infer<typeof Reaction>[] | null, people: People): boolean {
  return (reactions ?? []).some(({ user, content }) => content === "eyes" && people.isViewer(user));
}

export async function viewerReactedTo({ api, people }: Look, issue: number): Promise<boolean> {
  return hasOurs(await api.list(`/issues/${issue}/reactions`, Reaction), people);
}

/** This list is not paged. */
export function listComments({ api }: Look, issue: number): Promise<CommentData[]> {
  return api.get(`/issues/${issue}/comments`, listOf(CommentData));
}

export async function withReactions(look: Look, comments: CommentData[]): Promise<Comment[]> {
  const { api, people, source } = look;
  const unmarked = comments.filter(({ body }) => !hasMarker(body));
  const commands = unmarked.filter(({ body }) => /^[ \t]*\/\w/m.test(body));
  const asked = new Set([...unmarked.slice(-NEWEST_ASKED), ...commands.slice(-COMMANDS_ASKED)]);
  await Promise.all(
    [...asked].map(async ({ id }) => {
      if (source.reacted.has(id)) return;
      const reactions = await api.find(`/issues/comments/${id}/reactions`, listOf(Reaction));
      if (hasOurs(reactions, people)) source.reacted.set(id, true);
    }),
  );
  return comments.map((comment) => toComment(look, comment));
}

export function toComment({ people, source }: Look, comment: CommentData): Comment {
  const { id, body, created_at, updated_at } = comment;
  const author = people.authorOf(comment);
  const isEdited = updated_at > created_at;
  const isDoubtful = isEdited && author.canWrite && people.mayStrangersEdit;
  return {
    id: idOf("comment", id),
    author: isDoubtful ? { ...author, canWrite: false } : author,
    ...(isDoubtful && { wasWriters: true }),
    body,
    createdAt: created_at,
    editedAt: isEdited ? updated_at : null,
    viewerReacted: source.reacted.has(id),
  };
}
