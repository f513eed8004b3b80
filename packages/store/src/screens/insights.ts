import type { Period, Queries } from "@checkweigh/engine";
import type { Database } from "../database/connect";
import { sql } from "./paging";
import { AS_PREDICTED, JUDGED } from "./steps";

export function insightQueries(db: Database): Pick<Queries, "insights"> {
  return {
    async insights(from, periodMs, count) {
      const edges = Array.from(
        { length: count + 1 },
        (_, index) => new Date(Date.parse(from) + index * periodMs),
      );
      // One range of an index for each period is several times faster than grouping by a rounded time.
      const periods = sql`unnest(${edges.slice(0, -1)}::timestamptz[], ${edges.slice(1)}::timestamptz[]) AS period (opens, closes)`;
      const [rows, spend] = await Promise.all([
        db.$queryRaw<(Omit<Period, "from" | "usdByRunner"> & { opens: Date })[]>`
          SELECT opens, merges.*, verdicts.* FROM ${periods},
          LATERAL (
            SELECT count(*)::int AS merged, coalesce(sum("agentMs"), 0) AS "agentMs",
              coalesce(sum("checksMs"), 0) AS "checksMs", coalesce(sum("peopleMs"), 0) AS "peopleMs",
              coalesce(date_part('epoch', sum("updatedAt" - "startedAt")) * 1000, 0) AS "cycleMs"
            FROM items WHERE stage = 'merged' AND outcome = 'merged' AND kind = 'issue'
              AND "updatedAt" >= opens AND "updatedAt" < closes) AS merges,
          LATERAL (
            SELECT count(*)::int AS judged, count(*) FILTER (WHERE status = ANY (${AS_PREDICTED}))::int AS "asPredicted"
            FROM steps WHERE status = ANY (${JUDGED}) AND "plannedAt" >= opens AND "plannedAt" < closes) AS verdicts
          ORDER BY opens`,
        db.$queryRaw<{ opens: Date; runner: string; usd: number }[]>`
          SELECT opens, spend.* FROM ${periods},
          LATERAL (
            SELECT runner, sum(usd) AS usd FROM runs WHERE "startedAt" >= opens AND "startedAt" < closes
            GROUP BY runner) AS spend`,
      ]);
      return rows.map(({ opens, ...period }): Period => ({
        ...period,
        from: opens.toISOString(),
        usdByRunner: Object.fromEntries(
          spend
            .filter((one) => one.opens.getTime() === opens.getTime())
            .map(({ runner, usd }) => [runner, usd]),
        ),
      }));
    },
  };
}
