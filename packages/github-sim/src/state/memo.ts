import { LRUCache } from "lru-cache";

const CAPACITY = 20_000;

/** For values that never change for a given key, so entries are dropped only to bound memory. */
export class Memo<T> {
  // `max` would allocate every slot at once, and each repository has several of these.
  private readonly entries = new LRUCache<string, { value: T }, () => T>({
    maxSize: CAPACITY,
    sizeCalculation: () => 1,
    memoMethod: (_key, _stale, { context: compute }) => ({ value: compute() }),
  });

  get(key: string, compute: () => T): T {
    return this.entries.memo(key, { context: compute }).value;
  }
}
