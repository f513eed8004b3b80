const FRESH_MS = 2000;

/** Shares one read among everyone who asks within two seconds. A failure is not kept. */
export function recently<T>(read: (key: string) => Promise<T>): (key: string) => Promise<T> {
  const reads = new Map<string, { at: number; result: Promise<T> }>();
  return (key) => {
    const now = Date.now();
    for (const [other, { at }] of reads) if (Math.abs(now - at) >= FRESH_MS) reads.delete(other);
    const known = reads.get(key);
    if (known) return known.result;
    const result = read(key);
    reads.set(key, { at: now, result });
    result.catch(() => reads.delete(key));
    return result;
  };
}
