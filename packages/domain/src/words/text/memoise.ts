import { LRUCache } from "lru-cache";

/** Remembers what a pure function gave for its last `size` arguments. Nothing expires, so no clock is read. */
export function memoise<Key extends object | string, Value extends object | string>(
  read: (key: Key) => Value,
  size: number,
): (key: Key) => Value {
  const recent = new LRUCache<Key, Value>({ max: size, memoMethod: (key) => read(key) });
  return (key) => recent.memo(key);
}
