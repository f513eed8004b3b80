import { elapsed, type Instant, type Snapshot } from "@checkweigh/domain";
import { LRUCache } from "lru-cache";

/** How long a reading may stand in for a new one. */
export const FRESH_MS = 2000;
const MAX_KEPT = 500;

/** Hands the reading that verified a step to the plan that follows it, which saves every step one query. */
export class Readings {
  private readonly kept = new LRUCache<string, { reading: Snapshot; at: Instant }>({ max: MAX_KEPT });

  keep(item: string, reading: Snapshot, at: Instant): void {
    this.kept.set(item, { reading, at });
  }

  take(item: string, now: Instant): Snapshot | undefined {
    const kept = this.kept.get(item);
    this.kept.delete(item);
    return kept && elapsed(kept.at, now) < FRESH_MS ? kept.reading : undefined;
  }
}
