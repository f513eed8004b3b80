import { upcast, type Actor, type DomainEvent, type Recorded } from "@checkweigh/domain";
import type { Database } from "../database/connect";
import type { Event as EventRow } from "../generated/client";

export type StoredEvent = Omit<EventRow, "cursor">;

const PAGE = 2000;

export function recordedOf<Event extends DomainEvent = DomainEvent>(row: EventRow): Recorded<Event> {
  const { stream, version, at, schema } = row;
  const event = upcast(JSON.parse(row.payload) as DomainEvent, schema) as Event;
  return { stream, version, cursor: Number(row.cursor), at, actor: JSON.parse(row.actor) as Actor, event };
}

/** A stream's rows from one version to another, both included, a page at a time. */
export async function* readStream(
  db: Database,
  stream: string,
  from: number,
  to = Infinity,
): AsyncGenerator<EventRow> {
  for (let first = from; first <= to; first += PAGE) {
    const last = Math.min(first + PAGE - 1, to);
    const rows = await db.$queryRaw<EventRow[]>`
      SELECT * FROM events WHERE stream = ${stream} AND version BETWEEN ${first} AND ${last} ORDER BY version`;
    yield* rows;
    if (rows.length < PAGE) return;
  }
}
