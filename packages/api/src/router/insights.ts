import { DAY, FEWEST_APPROVALS, HOUR, TOLERATED_FAILURE_RATE } from "@checkweigh/domain";
import { z } from "zod";
import { procedure, router } from "./procedure";

const SPANS = {
  day: { periodMs: HOUR, count: 24 },
  week: { periodMs: DAY, count: 7 },
  month: { periodMs: DAY, count: 30 },
  quarter: { periodMs: DAY, count: 90 },
};

const MOST_FIELDS = 6;

export const insights = router({
  /** Whole UTC hours or days, of which the last is under way. */
  get: procedure("viewer")
    .input(z.object({ span: z.enum(["day", "week", "month", "quarter"]) }))
    .query(async ({ ctx: { store }, input }) => {
      const { periodMs, count } = SPANS[input.span];
      const from = new Date((Math.floor(Date.now() / periodMs) - count + 1) * periodMs).toISOString();
      const [periods, fields] = await Promise.all([
        store.insights(from, periodMs, count),
        store.fieldRecords(from),
      ]);
      return {
        periods,
        isHourly: periodMs === HOUR,
        fields: fields
          .toSorted((a, b) => b.clearedOnReverify - a.clearedOnReverify)
          .slice(0, MOST_FIELDS)
          .map(({ field, diffs, clearedOnReverify }) => ({ field, diffs, clearedOnReverify })),
      };
    }),

  trust: procedure("viewer").query(async ({ ctx: { store, operations } }) => ({
    threshold: { rate: TOLERATED_FAILURE_RATE, approvals: FEWEST_APPROVALS },
    repos: await Promise.all(
      (await store.repos()).map(async ({ name }) => ({ name, kinds: await operations.trustRecord(name) })),
    ),
  })),

  suggestedRules: procedure("viewer")
    .input(z.object({ repo: z.string().max(200) }))
    .query(({ ctx, input }) => ctx.operations.suggestedRules(input.repo)),

  quotas: procedure("viewer").query(({ ctx }) => ctx.operations.quotas()),
});
