import type { DomainEvent } from "../../words/decider";

/** For each event type, the functions that take its schema 1 to 2, 2 to 3, and so on. */
export type Upcasters = Record<string, ((event: DomainEvent) => DomainEvent)[]>;

/** Stored events are never rewritten. To change an event's shape, add a function here. */
const UPCASTERS: Upcasters = {};

/** The schema number that a new event of this type is stored with. */
export function schemaOf(type: string, upcasters: Upcasters = UPCASTERS): number {
  return 1 + (upcasters[type]?.length ?? 0);
}

export function upcast(event: DomainEvent, schema: number, upcasters: Upcasters = UPCASTERS): DomainEvent {
  if (schema > schemaOf(event.type, upcasters)) {
    throw new Error(
      `A ${event.type} event has schema ${schema}, from a newer Checkweigh. Upgrade to read it.`,
    );
  }
  return (upcasters[event.type] ?? []).slice(schema - 1).reduce((old, raise) => raise(old), event);
}
