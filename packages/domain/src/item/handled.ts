declare const brand: unique symbol;

/**
 * Names something that an item deals with only once. It is stored as a plain string. Only the functions here make one,
 * so that whatever marks a thing and whatever asks about it spell it alike.
 */
export type HandledId = string & { readonly [brand]: true };

/** Declares one sort of id, such as `told-LOGIN`. */
export function handledIds(prefix: string): (subject: string) => HandledId {
  return (subject) => `${prefix}-${subject}` as HandledId;
}

/** A comment, a review or a timeline entry on the forge. */
export function recordId({ id }: { id: string }): HandledId {
  return id as HandledId;
}

/** One of our own comments, by the marker that is hidden in it. */
export function markerId(marker: string): HandledId {
  return marker as HandledId;
}

export function isHandled({ handled }: { handled: HandledId[] }, id: HandledId): boolean {
  return handled.includes(id);
}

export function markHandled(...ids: HandledId[]): { type: "input.handled"; ids: HandledId[] } {
  return { type: "input.handled", ids };
}
