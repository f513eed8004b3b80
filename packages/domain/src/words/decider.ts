import type { Instant } from "./instant";
import type { Role } from "./role";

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
