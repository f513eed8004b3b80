import type { TranscriptEntry } from "@checkweigh/domain";
import type { Queries, Store } from "@checkweigh/engine";
import { rowOf, storable } from "../database/columns";
import type { PrismaClient } from "../generated/client";

export function transcripts(
  db: PrismaClient,
): Pick<Store & Queries, "appendTranscript" | "expireTranscripts" | "transcript"> {
  return {
    async appendTranscript(item, runId, entries) {
      if (entries.length === 0) return;
      const run = storable(runId);
      const lines = JSON.stringify(entries.map((entry) => JSON.stringify(entry)));
      await db.$transaction([
        db.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${run}, 0)), pg_notify('checkweigh', 'transcripts')`,
        db.$executeRaw`
          INSERT INTO transcript_lines (run, line, item, data)
          SELECT ${run}, ordinality + (SELECT coalesce(max(line), 0) FROM transcript_lines WHERE run = ${run}), ${item}, value
          FROM jsonb_array_elements_text(${lines}::text::jsonb) WITH ORDINALITY`,
      ]);
    },
    async expireTranscripts(before) {
      await db.$executeRaw`DELETE FROM transcript_lines WHERE run IN (SELECT id FROM runs WHERE "endedAt" < ${new Date(before)})`;
      // A proof has no row among the runs.
      await db.$executeRaw`
        DELETE FROM transcript_lines
        WHERE item IN (SELECT id FROM items WHERE outcome IS NOT NULL AND "updatedAt" < ${new Date(before)})`;
    },
    async transcript(run, afterLine) {
      const where = { run: storable(run), line: { gt: Math.min(afterLine, 2 ** 31 - 1) } };
      const rows = await db.transcriptLine.findMany({
        where,
        orderBy: { line: "asc" },
        select: { line: true, data: true },
      });
      return rows.map((row) => ({ ...rowOf<TranscriptEntry>(row), line: row.line }));
    },
  };
}
