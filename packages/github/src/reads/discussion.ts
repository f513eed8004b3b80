import { elapsed, type DiscussionReading } from "@checkweigh/domain";
import { Gone } from "@checkweigh/engine";
import type { GraphClient } from "../graphql/client";
import { DiscussionNode, RepositoryNode, type CommentNode } from "../graphql/nodes";
import * as queries from "../graphql/queries";
import * as select from "../graphql/selections";
import { toComment } from "./activity";
import { peopleOf } from "./people";
import { toRepository } from "./repository";
import type { Source } from "./source";

export const WithDiscussion = RepositoryNode.extend({ discussion: DiscussionNode.nullable() });

export async function readDiscussion(source: Source, number: number): Promise<DiscussionReading> {
  const answer = await source.graph.query(queries.discussion, WithDiscussion, { number });
  const { discussion: node, nameWithOwner } = answer.repository;
  if (!node) throw new Gone(`${nameWithOwner} has no discussion #${number}: it was deleted or transferred.`);

  const people = peopleOf(answer.viewer, source.canWrite);
  const thread = await commentsAndReplies(source.graph, node);
  const [repository, { id, ...opening }, comments] = await Promise.all([
    toRepository(source, answer.repository),
    toComment(node, people),
    Promise.all(
      thread.map(async (each) => ({ ...(await toComment(each, people)), threadId: each.threadId })),
    ),
  ]);
  const { url, title, updatedAt } = node;
  const state = node.closed ? "closed" : "open";
  return {
    repository,
    discussion: { ...opening, number, nodeId: id, url, title, state, updatedAt, comments },
  };
}

export async function commentsAndReplies(
  graph: GraphClient,
  discussion: DiscussionNode,
): Promise<(CommentNode & { threadId: string })[]> {
  const all = [];
  for (const comment of await graph.all(discussion.id, select.discussionComments, discussion.comments)) {
    const replies = await graph.all(comment.id, select.replies, comment.replies);
    all.push(...[comment, ...replies].map((node) => ({ ...node, threadId: comment.id })));
  }
  return all.sort((a, b) => elapsed(b.createdAt, a.createdAt));
}
