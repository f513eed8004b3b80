export type Memo<T> = (key: string, compute: () => Promise<T>) => Promise<T>;

/** Keeps the most recently used results. Callers of one key share the work, and a failure is not kept. */
export function createMemo<T>(limit: number): Memo<T> {
  const results = new Map<string, Promise<T>>();
  return (key, compute) => {
    const result = results.get(key) ?? compute();
    results.delete(key);
    results.set(key, result);
    const [oldest = key] = results.keys();
    if (results.size > limit) results.delete(oldest);
    result.catch(() => results.delete(key));
    return result;
  };
}
