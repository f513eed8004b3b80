import type { Topic } from "@checkweigh/api";
import type { Query, QueryClient } from "@tanstack/react-query";

/** Marks a query that follows transcripts. One with no mark follows events. */
export const FOLLOWS_TRANSCRIPTS = { meta: { topic: "transcripts" } };

/** Marks a query too costly to repeat at every event. */
export const FOLLOWS_NOTHING = { meta: { topic: "none" } };

/**
 * Returns the way to refetch what follows a topic. One round runs at a time, so a busy log cannot starve a slow
 * query, and a change that comes during a fetch earns another round, so the last one is never missed.
 */
export function createRefresher(queryClient: QueryClient, topic: Topic): () => Promise<void> {
  const predicate = (query: Query): boolean => !query.isStatic() && (query.meta?.topic ?? "events") === topic;
  let isDirty = false;
  let isRunning = false;
  return async () => {
    isDirty = true;
    if (isRunning) return;
    isRunning = true;
    while (isDirty) {
      isDirty = queryClient.isFetching({ predicate, type: "active" }) > 0;
      await queryClient.invalidateQueries({ predicate }, { cancelRefetch: false });
    }
    isRunning = false;
  };
}
