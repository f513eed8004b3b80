import type { Role } from "../rules/risk/risk";
import type { Instant } from "./instant";
import type { Projection } from "../item/projection";

export type Actor = { kind: "system"; name: string } | { kind: "person"; name: string; role: Role };

export interface Stamp {
  at: Instant;
  actor: Actor;
}

export interface DomainEvent {
  type: string;
}

export interface Recorded<Event = DomainEvent> extends Stamp {
  stream: string;
  /** Its place in the stream, from 1. */
  version: number;
  /** Its place in the whole log, in commit order. */
  cursor: number;
  event: Event;
}

export interface Refusal {
  refused: "stale" | "wrongState" | "forbidden" | "invalid" | "fenced" | "overBudget";
  message: string;
}

export function refuse(refused: Refusal["refused"], message: string): Refusal {
  return { refused, message };
}

/** An aggregate. States are plain JSON, so that they can be checkpointed. */
export interface Stream<State, Intent, Event extends DomainEvent> {
  initialState(id: string): State;
  decide(state: State, intent: Intent, stamp: Stamp): Event[] | Refusal;
  evolve(state: State, event: Event, stamp: Stamp): State;
  /** The rows and wake-ups that follow from one event. */
  project(before: State, after: State, recorded: Omit<Recorded<Event>, "cursor">): Projection;
}

export type AnyStream = Stream<unknown, never, DomainEvent>;
