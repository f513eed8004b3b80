import { createHash } from "node:crypto";
import { MINUTE, SECOND } from "@checkweigh/domain";
import { z } from "zod";

/** An entry can show up in a list after newer ones have, so each poll looks this far behind the newest. */
const OVERLAP = MINUTE;

/** How far a newest-first list has been read. */
export const Mark = z.object({
  newest: z.number(),
  /** When each entry within the overlap was stamped, by digest. */
  seen: z.record(z.string(), z.number()),
});
export type Mark = z.infer<typeof Mark>;

export interface Entry<T> {
  at: number;
  /** By GitHub's clock. */
  readAt?: number;
  digest: string;
  value: T;
}

export function digestOf(...parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("base64url").slice(0, 11);
}

/**
 * Stamps are whole seconds, so a second change within one can leave an entry looking the same. An entry read
 * during its own second therefore gets another digest afterwards, and is reported once more.
 */
export function revisable<T>(value: T, stamp: string, readAt: number, looks: unknown): Entry<T> {
  const at = Date.parse(stamp);
  return { at, readAt, digest: digestOf(looks, stamp, readAt >= at + SECOND), value };
}

export function markAt(time: number): Mark {
  return { newest: time + OVERLAP, seen: {} };
}

/** Reads pages until they are older than the mark. With no mark, only notes where the list stands. */
export async function readFeed<T>(
  mark: Mark | null,
  pages: AsyncIterable<Entry<T>[]>,
): Promise<{ fresh: T[]; mark: Mark }> {
  const entries: Entry<T>[] = [];
  for await (const page of pages) {
    entries.push(...page);
    const newest = mark?.newest ?? entries[0]?.at ?? 0;
    if (page.some(({ at }) => at < newest - OVERLAP)) break;
  }
  const next = advance(mark ?? markAt(0), entries);
  return { fresh: mark ? next.fresh : [], mark: settle(next.mark, entries[0]) };
}

/**
 * A read made a whole overlap after the newest entry has seen all up to it. Without this, the pages of a bulk
 * edit would be read at every poll until something else changed.
 */
function settle(mark: Mark, first: Entry<unknown> | undefined): Mark {
  const isSettled = first?.at === mark.newest && (first.readAt ?? 0) > mark.newest + OVERLAP;
  return isSettled ? markAt(mark.newest + 1) : mark;
}

/** The entries that the mark has not seen, oldest first, and the mark after them. */
export function advance<T>(mark: Mark, entries: Entry<T>[]): { fresh: T[]; mark: Mark } {
  const seen = new Map(Object.entries(mark.seen));
  const fresh: T[] = [];
  let newest = mark.newest;
  for (const { at, digest, value } of entries.toReversed().sort((a, b) => a.at - b.at)) {
    if (at < mark.newest - OVERLAP || seen.has(digest)) continue;
    seen.set(digest, at);
    fresh.push(value);
    newest = Math.max(newest, at);
  }
  const recent = [...seen].filter(([, at]) => at >= newest - OVERLAP);
  return { fresh, mark: { newest, seen: Object.fromEntries(recent) } };
}
