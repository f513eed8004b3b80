import { LRUCache } from "lru-cache";
import type { Reply } from "./reply";

interface Entry {
  etag: string;
  text: string;
  link: string | null;
}

const ENTRY_OVERHEAD = 1000;

/** The latest answer for each URL; past the limit, the least recently used go. */
export class EtagCache {
  private readonly entries: LRUCache<string, Entry>;

  constructor(maxCharacters = 32_000_000) {
    this.entries = new LRUCache({
      maxSize: maxCharacters,
      sizeCalculation: ({ text }) => text.length + ENTRY_OVERHEAD,
    });
  }

  get(url: string): Entry | undefined {
    return this.entries.get(url);
  }

  keep(url: string, { headers, text }: Reply): void {
    const etag = headers.get("etag");
    if (etag) this.entries.set(url, { etag, text, link: headers.get("link") });
  }
}
