import type { Entry } from "../server/replies";

export interface InboxRow {
  entry: Entry;
  /** When it left the inbox; null while it is there. */
  leftAt: number | null;
}

const KEPT_MS = 60_000;

/**
 * The next screen's rows. People copy ids from them, so an entry never changes its row, and the row of one that has
 * left is not given to another for a minute.
 */
export function nextRows(rows: InboxRow[], entries: Entry[], room: number, now: number): InboxRow[] {
  const isFree = ({ leftAt }: InboxRow): boolean => leftAt !== null && now - leftAt >= KEPT_MS;
  const next = rows.slice(0, room).map((row): InboxRow => {
    const entry = entries.find(({ id }) => id === row.entry.id);
    return entry ? { entry, leftAt: null } : { ...row, leftAt: row.leftAt ?? now };
  });
  for (const entry of entries.filter(({ id }) => !next.some((row) => row.entry.id === id))) {
    const free = next.findIndex(isFree);
    if (free >= 0) next[free] = { entry, leftAt: null };
    else if (next.length < room) next.push({ entry, leftAt: null });
  }
  return next.slice(0, next.findLastIndex((row) => !isFree(row)) + 1);
}
