import { LRUCache } from "lru-cache";

export type Memo<T> = (key: string, compute: () => Promise<T>) => Promise<T>;

/** Keeps the most recently used results. Callers of one key share the work, and a failure is not kept. */
export function createMemo<T>(limit: number): Memo<T> {
  const results = new LRUCache<string, Promise<T>, () => Promise<T>>({
    max: limit,
    memoMethod(key, _stale, { context: compute }) {
      const result = compute();
      result.catch(() => results.delete(key));
      return result;
    },
  });
  return (key, compute) => results.memo(key, { context: compute });
}
