import { dayOf, type DiffRow } from "@checkweigh/domain";
import type { FieldRecord, Queries } from "@checkweigh/engine";
import { rowOf, storable } from "../database/columns";
import type { Database } from "../database/connect";
import { newestFirst, pageOf, sql, type Listed } from "./paging";

type FieldDay = Pick<FieldRecord, "field" | "diffs" | "held" | "clearedOnReverify"> & { last: Date };

export function diffQueries(db: Database): Pick<Queries, "diffs" | "fieldRecords"> {
  return {
    async diffs({ field, ...paging }) {
      const found = await db.$queryRaw<Listed[]>`
        SELECT id, at AS time, data FROM diffs
        ${newestFirst(sql`at`, sql`id`, paging, [field && sql`field = ${storable(field)}`])}`;
      return pageOf(found, paging, rowOf<DiffRow>);
    },
    async fieldRecords(since) {
      const days = await db.$queryRaw<FieldDay[]>`
        SELECT field, max(at) AS last, count(*)::int AS diffs,
          count(*) FILTER (WHERE weight = 'critical')::int AS held,
          count(*) FILTER (WHERE weight = 'critical' AND (SELECT status FROM steps WHERE id = step) = 'verified')::int
            AS "clearedOnReverify"
        FROM diffs
        WHERE at >= ${new Date(since)} AND weight <> 'person' GROUP BY field, at::date ORDER BY field, last`;
      const records = new Map<string, FieldRecord>();
      for (const { field, diffs, held, clearedOnReverify, last } of days) {
        const earlier = records.get(field);
        const lastAt = last.toISOString();
        records.set(field, {
          field,
          diffs: diffs + (earlier?.diffs ?? 0),
          held: held + (earlier?.held ?? 0),
          clearedOnReverify: clearedOnReverify + (earlier?.clearedOnReverify ?? 0),
          byDay: [...(earlier?.byDay ?? []), { day: dayOf(lastAt), diffs }],
          lastAt,
        });
      }
      return [...records.values()].sort((a, b) => b.diffs - a.diffs);
    },
  };
}
