import type { DomainEvent, Recorded, Refusal, Stamp } from "../words/decider";
import type { Projection } from "./projection";

/** An aggregate. States are plain JSON, so that they can be checkpointed. */
export interface Stream<State, Intent, Event extends DomainEvent> {
  initialState(id: string): State;
  decide(state: State, intent: Intent, stamp: Stamp): Event[] | Refusal;
  evolve(state: State, event: Event, stamp: Stamp): State;
  /** The rows and wake-ups that follow from one event. */
  project(before: State, after: State, recorded: Omit<Recorded<Event>, "cursor">): Projection;
}

export type AnyStream = Stream<unknown, never, DomainEvent>;
