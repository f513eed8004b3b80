const CAPACITY = 20_000;

/** For values that their key fixes for good, so entries leave only to bound memory. */
export class Memo<T> {
  private readonly values = new Map<string, T>();

  get(key: string, compute: () => T): T {
    if (this.values.has(key)) return this.values.get(key) as T;
    const value = compute();
    if (this.values.size >= CAPACITY) this.values.clear();
    this.values.set(key, value);
    return value;
  }
}
