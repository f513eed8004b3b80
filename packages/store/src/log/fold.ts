import { STATE_FORMAT, type DomainEvent, type Stream } from "@checkweigh/domain";
import type { Loaded } from "@checkweigh/engine";
import type { Database } from "../database/connect";
import { readStream, recordedOf } from "./recorded";

/** A cursor is never used twice, so it tells a stream from one that was deleted and grew as long again. */
export interface Folded<State> extends Loaded<State> {
  cursor: number;
}

export function unwritten<State>(
  stream: Pick<Stream<State, never, never>, "initialState">,
  id: string,
): Folded<State> {
  return { state: stream.initialState(id), version: 0, cursor: 0 };
}

export async function newestCheckpoint<State>(
  db: Database,
  id: string,
  upTo: number,
): Promise<Folded<State> | null> {
  const [row] = await db.$queryRaw<{ state: string; version: number; cursor: bigint }[]>`
    SELECT state, version, cursor FROM checkpoints JOIN events USING (stream, version)
    WHERE stream = ${id} AND format = ${STATE_FORMAT} AND version <= ${Math.min(upTo, 2 ** 31 - 1)}
    ORDER BY version DESC LIMIT 1`;
  return row
    ? { state: JSON.parse(row.state) as State, version: row.version, cursor: Number(row.cursor) }
    : null;
}

/** Null if the event that `from` ends with is no longer in the log. */
export async function foldOn<State, Event extends DomainEvent>(
  db: Database,
  stream: Stream<State, never, Event>,
  id: string,
  from: Folded<State>,
  upTo: number,
): Promise<Folded<State> | null> {
  let folded = from;
  let isAnchored = from.version === 0;
  for await (const row of readStream(db, id, Math.max(from.version, 1), upTo)) {
    if (isAnchored) {
      const { event, at, actor, version, cursor } = recordedOf<Event>(row);
      folded = { state: stream.evolve(folded.state, event, { at, actor }), version, cursor };
    } else if (Number(row.cursor) === from.cursor) isAnchored = true;
    else return null;
  }
  return isAnchored ? folded : null;
}
