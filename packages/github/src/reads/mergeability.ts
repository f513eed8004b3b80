import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { PullNode } from "../graphql/nodes";
import type { RepoClient } from "../http/repo-client";

/**
 * GitHub may not work out whether a pull request can merge until REST asks. So one that reads as unknown twice in a row
 * is asked for there, and a later reading has the answer.
 */
export function mergeabilityNudger(rest: RepoClient): (pull: PullNode) => Promise<void> {
  const unknown = new LRUCache<number, true>({ max: 1000 });
  return async ({ number, state, mergeStateStatus }) => {
    const wasUnknown = unknown.delete(number);
    if (state !== "OPEN" || mergeStateStatus !== "UNKNOWN") return;
    if (wasUnknown) await rest.get(`/pulls/${number}`, z.object({}));
    else unknown.set(number, true);
  };
}
