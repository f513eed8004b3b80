import { schemaOf, type DomainEvent, type Recorded, type Stream } from "@checkweigh/domain";
import { Conflict, type Append, type Loaded, type Store } from "@checkweigh/engine";
import { LRUCache } from "lru-cache";
import { storable } from "../database/columns";
import type { Database } from "../database/connect";
import { Projector } from "../projections/projector";
import { foldOn, newestCheckpoint, unwritten, type Folded } from "./fold";
import { heads } from "./heads";
import { readStream, recordedOf, type StoredEvent } from "./recorded";

const CONFLICTS = {
  moved: "has changed since it was read",
  agent: "cannot take an agent that another item has, or one more than its repository may have",
  turn: "cannot take the turn to merge, which another item has",
};

const CACHED_STATES = 500;

export function streams(db: Database): Pick<Store, "load" | "append" | "history"> {
  // A cached state is checked against the log when it is used, so a stale one costs only time.
  const recent = new LRUCache<string, Folded<unknown>>({ max: CACHED_STATES });
  const headOf = heads(db);

  async function fold<State, Event extends DomainEvent>(
    stream: Stream<State, never, Event>,
    id: string,
    upTo = Infinity,
  ): Promise<Folded<State>> {
    const cached = recent.get(id) as Folded<State> | undefined;
    let folded = cached && cached.version <= upTo ? cached : null;
    if (folded && folded.cursor !== (await headOf(id))) folded = await foldOn(db, stream, id, folded, upTo);
    while (!folded) {
      const start = (await newestCheckpoint<State>(db, id, upTo)) ?? unwritten(stream, id);
      folded = await foldOn(db, stream, id, start, upTo);
    }
    if (upTo === Infinity) recent.set(id, folded);
    return folded;
  }

  async function append<State, Event extends DomainEvent>(
    stream: Stream<State, never, Event>,
    id: string,
    { version, events, at, actor }: Append<Event>,
  ): Promise<Loaded<State>> {
    const cached = recent.get(id) as Folded<State> | undefined;
    const base = cached?.version === version && events.length > 0 ? cached : await fold(stream, id);
    if (base.version !== version) throw new Conflict(`${id} ${CONFLICTS.moved}.`);
    if (events.length === 0) return { state: base.state, version };

    const projector = new Projector(stream, id, base.state);
    const stored = events.map((event, index): StoredEvent => {
      const place = { stream: id, version: version + index + 1, at };
      const payload = JSON.stringify(event);
      // Folding what a reader will parse makes this state the one that a replay gives.
      projector.apply({ ...place, actor, event: JSON.parse(payload) as Event });
      return {
        ...place,
        type: event.type,
        schema: schemaOf(event.type),
        actor: JSON.stringify(actor),
        payload,
      };
    });

    const [{ head, conflict }] = await db.$queryRaw<
      [{ head: bigint; conflict: keyof typeof CONFLICTS | null }]
    >`
      SELECT * FROM append_events(
        ${id}, ${base.cursor}, ${JSON.stringify(stored)}::text::jsonb,
        ${projector.rowsJson()}::text::jsonb, ${projector.wakesJson()}::text::jsonb)`;
    if (conflict) throw new Conflict(`${id} ${CONFLICTS[conflict]}.`, conflict);

    const loaded = { state: projector.state, version: version + events.length };
    recent.set(id, { ...loaded, cursor: Number(head) });
    return loaded;
  }

  return {
    append,
    async load(stream, id, upTo) {
      const { state, version } = await fold(stream, id, upTo);
      return { state, version };
    },
    async history(id) {
      const history: Recorded[] = [];
      for await (const row of readStream(db, storable(id), 1)) history.push(recordedOf(row));
      return history;
    },
  };
}
