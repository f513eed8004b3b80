import { Refused, type Change } from "@checkweigh/engine";
import { z } from "zod";
import { nodesOf, type Answer, type GraphClient } from "../graphql/client";
import { pageOf } from "../graphql/nodes";
import * as queries from "../graphql/queries";
import { commentsAndReplies, WithDiscussion } from "../reads/discussion";
import type { Cursor } from "./cursor";
import { advance, digestOf, readFeed, revisable, type Entry } from "./feed";

const Updates = z.object({
  discussions: pageOf(
    z.object({ number: z.number(), updatedAt: z.string(), comments: z.object({ totalCount: z.number() }) }),
  ),
});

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
  let after: string | null = null;
  do {
    const answer: Answer<z.infer<typeof Updates>> = await graph.query(queries.updatedDiscussions, Updates, {
      after,
    });
    const { repository, at } = answer;
    yield nodesOf(repository.discussions).map((node) => revisable(node.number, node.updatedAt, at, node));
    const { hasNextPage, endCursor } = repository.discussions.pageInfo;
    after = hasNextPage ? endCursor : null;
  } while (after);
}

async function textsOf(graph: GraphClient, number: number): Promise<Entry<Change>[]> {
  const { discussion } = (await graph.query(queries.discussion, WithDiscussion, { number })).repository;
  if (!discussion) return [];
  return [discussion, ...(await commentsAndReplies(graph, discussion))].map(({ id, createdAt, body }) => ({
    at: Date.parse(createdAt),
    digest: digestOf(id),
    value: { kind: "comment", on: "discussion", number, body },
  }));
}
