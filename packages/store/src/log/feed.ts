import type { Recorded } from "@checkweigh/domain";
import { Unavailable, type Queries } from "@checkweigh/engine";
import type { Database } from "../database/connect";
import type { Listener } from "../database/listener";
import { asOutage } from "../database/outage";
import type { Event as EventRow } from "../generated/client";
import { recordedOf } from "./recorded";

const PAGE = 500;
/** A connection can die unnoticed, and its notifications with it. */
const LOOK_ANYWAY_MS = 3000;

export function readLog(db: Database, after: number | bigint, limit: number): Promise<EventRow[]> {
  return db.$queryRaw<
    EventRow[]
  >`SELECT * FROM events WHERE cursor > ${after} ORDER BY cursor LIMIT ${limit}`;
}

export async function latestCursor(db: Database): Promise<number> {
  return Number((await db.logHead.findFirstOrThrow()).cursor);
}

export function feed(
  db: Database,
  listener: Listener,
): Pick<Queries, "events" | "latestCursor" | "follow" | "listen"> {
  async function events(after: number, limit: number): Promise<Recorded[]> {
    return (await readLog(db, after, limit)).map((row) => recordedOf(row));
  }

  async function* follow(after: number, signal: AbortSignal): AsyncGenerator<Recorded> {
    let cursor = after;
    let wake = (): void => {};
    const onChange = (): void => wake();
    const stopListening = listener.listen("events", onChange);
    const timer = setInterval(onChange, LOOK_ANYWAY_MS).unref();
    signal.addEventListener("abort", onChange);
    try {
      while (!signal.aborted && !listener.isClosed) {
        // Armed before the read, so that a commit during it is not missed.
        const woken = new Promise<void>((resolve) => (wake = resolve));
        const page = await events(cursor, PAGE).catch(noneInOutage);
        for (const recorded of page) {
          if (signal.aborted) return;
          cursor = recorded.cursor;
          yield recorded;
        }
        if (page.length < PAGE) await woken;
      }
    } finally {
      stopListening();
      clearInterval(timer);
      signal.removeEventListener("abort", onChange);
    }
  }

  return {
    events,
    follow,
    latestCursor: () => latestCursor(db),
    listen: (channel, onChange) => listener.listen(channel, onChange),
  };
}

function noneInOutage(error: unknown): Recorded[] {
  if (asOutage(error) instanceof Unavailable) return [];
  throw error;
}
