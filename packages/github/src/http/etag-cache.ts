import type { Reply } from "./reply";

interface Entry {
  etag: string;
  text: string;
  link: string | null;
}

const ENTRY_OVERHEAD = 1000;

/** The latest answer for each URL; past the limit, the least recently used go. */
export class EtagCache {
  private readonly entries = new Map<string, Entry>();
  private size = 0;

  constructor(private readonly maxCharacters = 32_000_000) {}

  get(url: string): Entry | undefined {
    const entry = this.entries.get(url);
    if (entry) this.put(url, entry);
    return entry;
  }

  keep(url: string, { headers, text }: Reply): void {
    const etag = headers.get("etag");
    if (etag) this.put(url, { etag, text, link: headers.get("link") });
    for (const oldest of this.entries.keys()) {
      if (this.size <= this.maxCharacters) break;
      this.drop(oldest);
    }
  }

  private put(url: string, entry: Entry): void {
    this.drop(url);
    this.entries.set(url, entry);
    this.size += entry.text.length + ENTRY_OVERHEAD;
  }

  private drop(url: string): void {
    const entry = this.entries.get(url);
    if (entry) this.size -= entry.text.length + ENTRY_OVERHEAD;
    this.entries.delete(url);
  }
}
