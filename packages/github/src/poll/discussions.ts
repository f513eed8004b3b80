import { Refused, type Change } from "@checkweigh/engine";
import { nodesOf, type Answer, type GraphClient } from "../graphql/client";
import type { Page } from "../graphql/nodes";
import * as queries from "../graphql/queries";
import { commentsAndReplies, type WithDiscussion } from "../reads/discussion";
import type { Cursor } from "./cursor";
import { advance, digestOf, readFeed, revisable, type Entry } from "./feed";

type Marks = NonNullable<Cursor["discussions"]>;

export async function pollDiscussions(
  graph: GraphClient,
  marks: Marks,
): Promise<{ fresh: Change[]; marks: Marks }> {
  const readAt = Date.now();
  try {
    const updates = await readFeed(marks.updates, updatedDiscussions(graph));
    const entries = [];
    for (const number of new Set(updates.fresh)) entries.push(...(await textsOf(graph, number)));
    const texts = advance(marks.texts, entries.reverse());
    return { fresh: texts.fresh, marks: { readAt, updates: updates.mark, texts: texts.mark } };
  } catch (error) {
    // The permission for discussions is optional.
    if (error instanceof Refused) return { fresh: [], marks: { ...marks, readAt } };
    throw error;
  }
}

async function* updatedDiscussions(graph: GraphClient): AsyncGenerator<Entry<number>[]> {
  type Node = { discussions: Page<{ number: number; updatedAt: string }> };
  let after: string | null = null;
  do {
    const answer: Answer<Node> = await graph.query<Node>(queries.updatedDiscussions, { after });
    const { repository, at } = answer;
    yield nodesOf(repository.discussions).map((node) => revisable(node.number, node.updatedAt, at, node));
    const { hasNextPage, endCursor } = repository.discussions.pageInfo;
    after = hasNextPage ? endCursor : null;
  } while (after);
}

async function textsOf(graph: GraphClient, number: number): Promise<Entry<Change>[]> {
  const { discussion } = (await graph.query<WithDiscussion>(queries.discussion, { number })).repository;
  if (!discussion) return [];
  return [discussion, ...(await commentsAndReplies(graph, discussion))].map(({ id, createdAt, body }) => ({
    at: Date.parse(createdAt),
    digest: digestOf(id),
    value: { kind: "comment", on: "discussion", number, body },
  }));
}
