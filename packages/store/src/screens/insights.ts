import type { Period, Queries } from "@checkweigh/engine";
import type { Database } from "../database/connect";

type Sums = Omit<Period, "from" | "usdByRunner">;

const NOTHING: Sums = {
  merged: 0,
  cycleMs: 0,
  agentMs: 0,
  checksMs: 0,
  peopleMs: 0,
  judged: 0,
  asPredicted: 0,
};

export function insightQueries(db: Database): Pick<Queries, "insights"> {
  return {
    async insights(from, periodMs, count) {
      const opens = (index: number): Date => new Date(Date.parse(from) + index * periodMs);
      const rows = await db.$queryRaw<(Sums & { index: number; runner: string; usd: number })[]>`
        SELECT floor(date_part('epoch', hour - ${opens(0)}) / ${periodMs / 1000})::int AS index, runner,
          sum(usd)::float8 AS usd, sum(judged)::int AS judged, sum("asPredicted")::int AS "asPredicted",
          sum(merged)::int AS merged, sum("cycleMs")::float8 AS "cycleMs", sum("agentMs")::float8 AS "agentMs",
          sum("checksMs")::float8 AS "checksMs", sum("peopleMs")::float8 AS "peopleMs"
        FROM hourly_totals WHERE hour >= ${opens(0)} AND hour < ${opens(count)} GROUP BY 1, 2`;
      const periods = Array.from({ length: count }, (_, index): Period => ({
        ...NOTHING,
        from: opens(index).toISOString(),
        usdByRunner: {},
      }));
      for (const { index, runner, usd, ...sums } of rows) {
        const period = periods[index];
        if (period && runner) period.usdByRunner = { ...period.usdByRunner, [runner]: usd };
        else if (period) Object.assign(period, sums);
      }
      return periods;
    },
  };
}
