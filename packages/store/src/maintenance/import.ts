import { DAY, streamOf, upcast } from "@checkweigh/domain";
import { Refused, type ImportReport } from "@checkweigh/engine";
import type { Database } from "../database/connect";
import { asOutage } from "../database/outage";
import { blobs } from "../files/blobs";
import type { PrismaClient } from "../generated/client";
import type { StoredEvent } from "../log/recorded";
import type { Line } from "./log-file";
import { readLogFile, refusedAt } from "./read-log-file";
import { rebuildStream } from "./rebuild";

/** The streams that a server writes by starting. The file's replace them. */
const BOOKKEEPING = "^(fleet|repo|budget|objective|alarms)(:|$)";
const BATCH = { events: 1000, characters: 8_000_000 };

interface Imported {
  version: number;
  line: number;
}

export function importLog(db: PrismaClient, lines: AsyncIterable<string>): Promise<ImportReport> {
  return db.$transaction(
    async (tx) => {
      // Every writer waits for this transaction, so an upload that stalls must not hold it.
      await tx.$executeRaw`SET LOCAL idle_in_transaction_session_timeout = '60s'`;
      await tx.$executeRaw`SELECT FROM log_head FOR UPDATE`;
      await refuseUnlessFresh(tx);
      const streams = new Map<string, Imported>();
      const report = await copy(tx, lines, streams);
      for (const [id, { line }] of streams) await project(tx, id, line);
      await tx.$executeRaw`
        INSERT INTO outbox (target) SELECT stream FROM repos UNION ALL SELECT id FROM items WHERE outcome IS NULL`;
      return report;
    },
    { timeout: DAY },
  );
}

async function refuseUnlessFresh(db: Database): Promise<void> {
  const [item] = await db.$queryRaw<
    { stream: string }[]
  >`SELECT stream FROM events WHERE stream !~ ${BOOKKEEPING} LIMIT 1`;
  if (item)
    throw new Refused(
      `This server already has items, such as ${item.stream}. Import into one with an empty database.`,
    );
}

async function copy(
  db: Database,
  lines: AsyncIterable<string>,
  streams: Map<string, Imported>,
): Promise<ImportReport> {
  const report = { events: 0, blobs: 0 };
  const batch: StoredEvent[] = [];
  let characters = 0;
  async function flush(): Promise<void> {
    await db.$executeRaw`SELECT insert_events(${JSON.stringify(batch.splice(0))}::text::jsonb)`;
    characters = 0;
  }

  for await (const { number, line } of readLogFile(lines)) {
    if (line.kind === "blob") {
      const name = await blobs(db).putBlob(line.item, Buffer.from(line.base64, "base64"));
      if (name !== line.name) throw refusedAt(number, "the blob's name is not the SHA-256 of its bytes.");
      report.blobs += 1;
      continue;
    }
    const event = storedOf(line, number, streams.get(line.stream)?.version ?? 0);
    if (event.version === 1 && new RegExp(BOOKKEEPING).test(event.stream))
      await db.$executeRaw`SELECT delete_stream(${event.stream})`;
    streams.set(event.stream, { version: event.version, line: streams.get(event.stream)?.line ?? number });
    batch.push(event);
    characters += event.payload.length;
    report.events += 1;
    if (batch.length >= BATCH.events || characters >= BATCH.characters) await flush();
  }
  await flush();
  return report;
}

function storedOf(
  { stream, version, schema, at, actor, event }: Extract<Line, { kind: "event" }>,
  number: number,
  previous: number,
): StoredEvent {
  if (version !== previous + 1)
    throw refusedAt(number, `${stream} goes from version ${previous} to ${version}.`);
  try {
    streamOf(stream);
    upcast(event, schema);
  } catch (error) {
    throw refusedAt(number, (error as Error).message);
  }
  return {
    stream,
    version,
    schema,
    at,
    type: event.type,
    actor: JSON.stringify(actor),
    payload: JSON.stringify(event),
  };
}

async function project(db: Database, id: string, line: number): Promise<void> {
  try {
    await rebuildStream(db, id);
  } catch (error) {
    if (asOutage(error) !== error) throw error;
    throw refusedAt(
      line,
      `the events of ${id}, which begin here, cannot be replayed (${(error as Error).message}).`,
    );
  }
}
