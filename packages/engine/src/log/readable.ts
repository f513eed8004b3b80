import type { DomainEvent, Stream } from "@checkweigh/domain";
import { Unavailable } from "../ports/failures";
import type { Store } from "../ports/store";

/** The states of those that can be read, so that one broken item stops no other. Its own loop raises its alarm. */
export async function readableStates<State, Event extends DomainEvent>(
  store: Store,
  stream: Stream<State, never, Event>,
  ids: string[],
): Promise<State[]> {
  const loaded = await Promise.allSettled(ids.map((id) => store.load(stream, id)));
  return loaded.flatMap((result) => {
    if (result.status === "fulfilled") return [result.value.state];
    if (result.reason instanceof Unavailable) throw result.reason;
    return [];
  });
}
