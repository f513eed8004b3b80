import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database } from "../database/connect";

/**
 * Gives the cursor of a stream's last event, or 0 if it has none. Asking whether a stream has moved is the commonest
 * query by far, so all who ask in one turn of the event loop share one.
 */
export function heads(db: Database): (stream: string) => Promise<number> {
  let batch: { streams: Set<string>; cursors: Promise<Map<string, number>> } | null = null;

  async function read(streams: Set<string>): Promise<Map<string, number>> {
    await nextTurn();
    batch = null;
    const rows = await db.$queryRaw<{ id: string; cursor: bigint }[]>`
      SELECT id, cursor FROM unnest(${[...streams]}::text[]) AS id,
      LATERAL (SELECT cursor FROM events WHERE stream = id ORDER BY version DESC LIMIT 1) AS head`;
    return new Map(rows.map(({ id, cursor }) => [id, Number(cursor)]));
  }

  return async (stream) => {
    if (!batch) {
      const streams = new Set<string>();
      batch = { streams, cursors: read(streams) };
    }
    batch.streams.add(stream);
    return (await batch.cursors).get(stream) ?? 0;
  };
}
