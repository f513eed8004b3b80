import { DAY, dayOf, JUDGED, RISKS, type StepResult } from "@checkweigh/domain";
import { z } from "zod";
import { changedSince, fileList, filePage, isGenerated, openFiles } from "../views/code-diff";
import { diffView } from "../views/outcomes";
import { pullView } from "../views/pull";
import { listedStep, stepView } from "../views/step";
import { stepWorkflowUrl } from "../views/workflow-url";
import { Cursor, Id, PAGE_SIZE, Search, text } from "./inputs";
import { found, procedure, router } from "./procedure";

const STATUSES = [
  "awaiting",
  "approved",
  "executing",
  "verifying",
  ...JUDGED,
  "failed",
  "superseded",
  "rejected",
  "shadow",
] as const satisfies StepResult[];

const FIELD_DAYS = 30;

export const steps = router({
  list: procedure("viewer")
    .input(
      z.object({
        id: Id.optional(),
        item: Id.optional(),
        search: Search,
        statuses: z.array(z.enum(STATUSES)).optional(),
        risk: z.enum(RISKS).optional(),
        cursor: Cursor,
      }),
    )
    .query(async ({ ctx, input: { id, item, search, statuses, risk, cursor } }) => {
      const { rows, next } = await ctx.store.steps({
        id,
        item,
        search: search || undefined,
        statuses,
        risks: risk && [risk],
        after: cursor ?? undefined,
        limit: PAGE_SIZE,
      });
      return { rows: rows.map(listedStep), next };
    }),

  get: procedure("viewer")
    .input(z.object({ id: Id }))
    .query(async ({ ctx, input }) => {
      const row = found(await ctx.store.step(input.id), "such step");
      return { ...stepView(row), workflowUrl: stepWorkflowUrl(row.item, row.step, ctx.settings) };
    }),

  pull: procedure("viewer")
    .input(z.object({ id: Id }))
    .query(async ({ ctx, input }) => {
      const pull = await ctx.operations.pullAsPlanned(input.id);
      return pull && pullView(pull);
    }),

  codeDiff: procedure("viewer")
    .input(z.object({ id: Id }))
    .query(async ({ ctx, input }) => {
      const diff = found(await ctx.operations.codeDiff(input.id), "code for this step");
      const list = fileList(diff);
      const files = list.files.map((file) => ({ ...file, isGenerated: isGenerated(file.path) }));
      return { ...list, files, open: await openFiles(diff) };
    }),

  changedSince: procedure("viewer")
    .input(z.object({ id: Id, since: Id }))
    .query(async ({ ctx: { operations }, input }) =>
      changedSince(
        found(await operations.codeDiff(input.since), "code for the earlier step"),
        found(await operations.codeDiff(input.id), "code for this step"),
      ),
    ),

  /** `run` only keeps a browser from reusing the marks of an earlier proof. */
  proofMarks: procedure("viewer")
    .input(z.object({ id: Id, run: Id }))
    .query(({ ctx, input }) => ctx.operations.proofMarks(input.id)),

  fileDiff: procedure("viewer")
    .input(z.object({ id: Id, file: z.int().min(1), page: z.int().min(1), since: Id.optional() }))
    .query(async ({ ctx, input: { id, file, page, since } }) => {
      const diff = found(await ctx.operations.codeDiff(id), "code for this step");
      const earlier = since ? await ctx.operations.codeDiff(since) : null;
      return found(await filePage(diff, file, page, earlier), "such part of this diff");
    }),

  /** Diffs by field, with a count for each of the last 30 days. */
  fields: procedure("viewer").query(async ({ ctx }) => {
    const days = Array.from({ length: FIELD_DAYS }, (_, index) =>
      dayOf(new Date(Date.now() - (FIELD_DAYS - 1 - index) * DAY).toISOString()),
    );
    return (await ctx.store.fieldRecords(`${days[0]}T00:00:00.000Z`)).map((record) => ({
      ...record,
      isFlaky: record.clearedOnReverify > 0,
      byDay: days.map((day) => ({ day, diffs: record.byDay.find((one) => one.day === day)?.diffs ?? 0 })),
    }));
  }),

  diffs: procedure("viewer")
    .input(z.object({ field: text(400), cursor: Cursor }))
    .query(async ({ ctx, input: { field, cursor } }) => {
      const { rows, next } = await ctx.store.diffs({ field, after: cursor ?? undefined, limit: PAGE_SIZE });
      return {
        rows: rows.map((row) => ({
          ...diffView(row),
          id: row.id,
          item: row.item,
          step: row.step,
          transition: row.transition,
          at: row.at,
        })),
        next,
      };
    }),
});
