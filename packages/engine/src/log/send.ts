import {
  itemStream,
  type Actor,
  type DomainEvent,
  type ItemIntent,
  type ItemState,
  type Refusal,
  type Stream,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { Conflict } from "../ports/failures";

export const SYSTEM: Actor = { kind: "system", name: "checkweigh" };

export type Sent<State> = { state: State; refusal: Refusal | null };

const MAX_CONFLICTS = 100;

/** Decides an intent on the stream's latest state and appends what follows, deciding again if another writer was first. */
export async function send<State, Intent, Event extends DomainEvent>(
  { store, clock }: Pick<Engine, "store" | "clock">,
  stream: Stream<State, Intent, Event>,
  id: string,
  intent: Intent,
  actor: Actor = SYSTEM,
): Promise<Sent<State>> {
  for (let conflicts = 0; ; conflicts += 1) {
    const { state, version } = await store.load(stream, id);
    const stamp = { at: clock.now(), actor };
    const events = stream.decide(state, intent, stamp);
    if ("refused" in events) return { state, refusal: events };
    if (events.length === 0) return { state, refusal: null };
    try {
      return { state: (await store.append(stream, id, { version, events, ...stamp })).state, refusal: null };
    } catch (error) {
      if (!(error instanceof Conflict) || conflicts >= MAX_CONFLICTS) throw error;
    }
  }
}

export function sendToItem(engine: Engine, item: string, intent: ItemIntent): Promise<Sent<ItemState>> {
  return send(engine, itemStream, item, intent);
}
