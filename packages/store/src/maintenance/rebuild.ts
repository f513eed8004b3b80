import { streamOf } from "@checkweigh/domain";
import type { Database } from "../database/connect";
import type { PrismaClient } from "../generated/client";
import { readStream, recordedOf } from "../log/recorded";
import { Projector } from "../projections/projector";

const AT_ONCE = 3;
/** Few enough that a worker which is asked to stop does not wait long. */
const BATCH = 20;

/** One stream at a time, so that writers wait for one stream's rows at most, and readers never see none. */
export async function rebuild(db: PrismaClient): Promise<number> {
  const rows = await db.$queryRaw<{ stream: string }[]>`
    SELECT stream FROM events WHERE version = 1
    UNION SELECT stream FROM items UNION SELECT stream FROM steps UNION SELECT stream FROM runs
    UNION SELECT stream FROM diffs UNION SELECT stream FROM inbox UNION SELECT stream FROM agents
    UNION SELECT stream FROM repos UNION SELECT stream FROM checkpoints`;
  const waiting = rows.values();
  let events = 0;
  async function work(): Promise<void> {
    for (const { stream } of waiting) {
      const read = await rebuildStream(db, stream);
      events += read;
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  await db.$executeRaw`SELECT recount_totals()`;
  return events;
}

/** A migration that changes what rows hold queues their streams on the outbox's `rebuild` channel. */
export async function rebuildOutdated(db: PrismaClient): Promise<boolean> {
  const queued = await db.wake.findMany({
    where: { channel: "rebuild" },
    orderBy: { id: "desc" },
    take: BATCH,
  });
  for (const { id, target } of queued) {
    await rebuildStream(db, target);
    await db.wake.deleteMany({ where: { id } });
  }
  return queued.length > 0;
}

/** Returns how many events it has. A stream that is written meanwhile is caught up with and tried again. */
export async function rebuildStream(db: Database, id: string): Promise<number> {
  let projector: Projector<unknown, { type: string }> | undefined;
  let last = { version: 0, cursor: 0 };
  for (let isRetry = false; ; isRetry = true) {
    if (isRetry && !(await db.event.count({ where: { cursor: last.cursor } }))) {
      projector = undefined;
      last = { version: 0, cursor: 0 };
    }
    for await (const row of readStream(db, id, last.version + 1)) {
      const recorded = recordedOf(row);
      projector ??= new Projector(streamOf(id), id, streamOf(id).initialState(id));
      projector.apply(recorded);
      last = recorded;
    }
    const [{ isReplaced }] = await db.$queryRaw<[{ isReplaced: boolean }]>`
      SELECT replace_rows(${id}, ${last.cursor}, ${projector?.rowsJson() ?? "{}"}::text::jsonb) AS "isReplaced"`;
    if (isReplaced) return last.version;
  }
}
