import { HOUR, MINUTE } from "@checkweigh/domain";
import { LRUCache } from "lru-cache";
import type { PullData } from "../http/shapes";

/** Gitea's check takes seconds, and has been seen to take two minutes under load. */
const LONGEST_CHECK = 5 * MINUTE;

/** What only time and refusals tell about merging. */
export class Mergeability {
  private readonly unmergeableSince = new LRUCache<string, number>({ max: 1000 });
  private readonly strictBases = new LRUCache<string, true>({ max: 100, ttl: 6 * HOUR });

  /** Gitea says the same of a conflict as of a check that it has not finished, but only a conflict lasts. */
  of({ number, head, base, mergeable, merge_base }: PullData): "mergeable" | "checking" | "conflict" {
    const key = `${number} ${head.sha} ${base.sha}`;
    if (mergeable) {
      this.unmergeableSince.delete(key);
      return "mergeable";
    }
    const since = this.unmergeableSince.get(key) ?? Date.now();
    this.unmergeableSince.set(key, since);
    return merge_base !== base.sha && Date.now() - since > LONGEST_CHECK ? "conflict" : "checking";
  }

  /** Only an administrator may read the rule that a branch be up to date. A writer learns of it by a refused merge. */
  refusedAsBehind(base: string): void {
    this.strictBases.set(base, true);
  }

  mustBeUpToDate(base: string): boolean {
    return this.strictBases.has(base);
  }
}
