import { z } from "zod";
import { ApiError } from "../http/errors";
import { parse } from "../http/input";
import { route, type Call } from "../http/route";
import { streamed } from "../http/stream";
import { eventOf, LogEvent } from "../shapes/all";

const Cursor = z.coerce.number().int().min(0);
const HEARTBEAT_MS = 15_000;

export const eventRoutes = [
  route({
    name: "listEvents",
    method: "GET",
    path: "/events",
    role: "viewer",
    summary: "Events after a cursor, in commit order",
    query: z.strictObject({
      after: Cursor.default(0),
      limit: z.coerce.number().int().min(1).max(1000).default(100),
    }),
    output: z.object({ events: z.array(LogEvent), cursor: z.int().describe("The next call's `after`.") }),
    async handle(call, { query }) {
      const after = await startOf(call, query.after);
      const events = (await call.store.events(after, query.limit)).map(eventOf);
      return { events, cursor: events.at(-1)?.cursor ?? after };
    },
  }),
  route({
    name: "followEvents",
    method: "GET",
    path: "/events/stream",
    role: "viewer",
    summary: "Server-sent events after Last-Event-ID, else after `after`, else from now",
    query: z.strictObject({ after: Cursor.optional() }),
    produces: "text/event-stream",
    output: LogEvent,
    async handle(call, { query }) {
      const resumed = call.request.headers.get("last-event-id");
      const after = await startOf(call, resumed ? parse(Cursor, resumed, "Last-Event-ID") : query.after);
      return streamed("text/event-stream", (left) => frames(call, after, left));
    },
  }),
];

/** A cursor from another database would silently skip events. */
async function startOf({ store }: Call, after: number | undefined): Promise<number> {
  const latest = await store.latestCursor();
  if (after === undefined || after <= latest) return after ?? latest;
  throw new ApiError(
    "badRequest",
    `Cursor ${after} is past the end of this log, at ${latest}. Start again from 0.`,
  );
}

async function* frames(
  { store, authenticate, request }: Call,
  after: number,
  left: AbortSignal,
): AsyncGenerator<string> {
  let cursor = after;
  // The id lets a client resume from here even if it loses the connection before any event.
  yield `retry: 1000\nid: ${cursor}\n\n`;
  // Each beat checks the login again, so a revoked token stops receiving.
  do {
    const beat = new AbortController();
    const endBeat = (): void => beat.abort();
    const timer = setTimeout(endBeat, HEARTBEAT_MS);
    left.addEventListener("abort", endBeat);
    try {
      if (left.aborted) return;
      for await (const recorded of store.follow(cursor, beat.signal)) {
        cursor = recorded.cursor;
        yield `id: ${cursor}\ndata: ${JSON.stringify(eventOf(recorded))}\n\n`;
      }
      if (!beat.signal.aborted) return;
    } finally {
      clearTimeout(timer);
      left.removeEventListener("abort", endBeat);
    }
    yield ": alive\n\n";
  } while (!request.signal.aborted && (await authenticate(request).catch(() => null)));
}
