import { LRUCache } from "lru-cache";

/** Keeps answers that cannot change, and shares one that is under way. A failure is not kept. */
export function memo<T>(max: number): (key: string, read: () => Promise<T>) => Promise<T> {
  const answers = new LRUCache<string, Promise<T>>({ max });
  return (key, read) => {
    const known = answers.get(key);
    if (known) return known;
    const answer = read();
    answers.set(key, answer);
    answer.catch(() => answers.delete(key));
    return answer;
  };
}
