import { Unavailable } from "@checkweigh/engine";
import type { Database } from "../database/connect";
import { asOutage } from "../database/outage";
import { contentOf } from "../files/blobs";
import type { Blob } from "../generated/client";
import { latestCursor, readLog } from "../log/feed";
import { FILE_FORMAT, HashChain, type Line } from "./log-file";

type EventLine = Extract<Line, { kind: "event" }>;

const EVENT_PAGE = 1000;
const BLOB_PAGE = 20;

/** The log as it was at the start. It holds no transaction, so a slow reader delays nobody. */
export async function* exportLog(db: Database): AsyncGenerator<string> {
  const chain = new HashChain();
  const seal = (line: Line): string => JSON.stringify({ ...line, hash: chain.next(line) });
  const counts = { events: 0, blobs: 0 };
  try {
    const head = await latestCursor(db);
    yield seal({ kind: "header", product: "checkweigh", format: FILE_FORMAT });
    for await (const line of eventLines(db, head)) {
      counts.events += 1;
      yield seal(line);
    }
    for await (const line of blobLines(db)) {
      counts.blobs += 1;
      yield seal(line);
    }
    if ((await db.event.count({ where: { cursor: { lte: head } } })) !== counts.events) {
      throw new Unavailable("An item was deleted during the export. Export again.");
    }
    yield seal({ kind: "footer", ...counts });
  } catch (error) {
    throw asOutage(error);
  }
}

async function* eventLines(db: Database, head: number): AsyncGenerator<Line> {
  for (let after = 0n; after < head;) {
    const rows = await readLog(db, after, EVENT_PAGE);
    if (rows.length === 0) return;
    for (const { cursor, stream, version, schema, at, ...row } of rows) {
      if (cursor > head) return;
      after = cursor;
      const actor = JSON.parse(row.actor) as EventLine["actor"];
      yield {
        kind: "event",
        stream,
        version,
        schema,
        at,
        actor,
        event: JSON.parse(row.payload) as EventLine["event"],
      };
    }
  }
}

async function* blobLines(db: Database): AsyncGenerator<Line> {
  for (let last: Pick<Blob, "item" | "name"> | undefined = { item: "", name: "" }; last;) {
    const rows: Blob[] = await db.$queryRaw`
      SELECT item, name, bytes, is_deflated AS "isDeflated" FROM blobs
      WHERE (item, name) > (${last.item}, ${last.name}) ORDER BY item, name LIMIT ${BLOB_PAGE}`;
    for (const { item, name, ...stored } of rows)
      yield { kind: "blob", item, name, base64: Buffer.from(await contentOf(stored)).toString("base64") };
    last = rows.at(-1);
  }
}
