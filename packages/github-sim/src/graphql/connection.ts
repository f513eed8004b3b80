import { Refusal } from "../state/refusal";

/** What a resolver returns: each field is a value, or a function of the field's arguments. */
export type GraphNode = Record<string, unknown>;

export interface Page {
  first?: number;
  last?: number;
  after?: string;
  before?: string;
}
export interface Order {
  orderBy?: { field: string; direction: "ASC" | "DESC" };
}

const MAX_PAGE = 100;

/** A cursor is a position in `items`, so a list that shrinks between pages skips entries. */
export function connection<T>(
  items: T[],
  { first, last, after, before }: Page,
  toNode: (item: T) => GraphNode,
): GraphNode {
  const size = first ?? last;
  if (size !== undefined && (size < 0 || size > MAX_PAGE))
    throw new Refusal(
      422,
      `Requesting ${size} records on the connection exceeds the limit of ${MAX_PAGE} records.`,
    );
  if (first !== undefined && last !== undefined)
    throw new Refusal(422, "Passing both `first` and `last` to paginate the connection is not supported.");
  const lowest = after ? positionOf(after) + 1 : 0;
  const highest = Math.min(items.length, before ? positionOf(before) : Infinity);
  const start = last === undefined ? lowest : Math.max(lowest, highest - last);
  const end = first === undefined ? highest : Math.min(highest, lowest + first);
  const nodes = () => {
    if (size === undefined)
      throw new Refusal(
        400,
        "You must provide a `first` or `last` value to properly paginate the connection.",
      );
    return items.slice(start, end).map((item) => toNode(item));
  };
  return {
    totalCount: items.length,
    nodes,
    edges: () => nodes().map((node, index) => ({ node, cursor: cursorAt(start + index) })),
    pageInfo: () => ({
      hasNextPage: end < items.length,
      hasPreviousPage: start > 0,
      startCursor: end > start ? cursorAt(start) : null,
      endCursor: end > start ? cursorAt(end - 1) : null,
    }),
  };
}

/** A connection field that takes no arguments but paging. */
export function listField<T>(items: () => T[], toNode: (item: T) => GraphNode): (page: Page) => GraphNode {
  return (page) => connection(items(), page, toNode);
}

export function upper(text: string | null): string | null {
  return text && text.toUpperCase();
}

function cursorAt(position: number): string {
  return Buffer.from(`cursor:${position}`).toString("base64");
}

function positionOf(cursor: string): number {
  const position = /^cursor:(\d+)$/.exec(Buffer.from(cursor, "base64").toString())?.[1];
  if (!position) throw new Refusal(422, `\`${cursor}\` does not appear to be a valid cursor.`);
  return Number(position);
}
