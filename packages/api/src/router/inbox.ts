import { DAY, FLEET, fleetStream, JUDGED, MAX_ANSWER_LENGTH, VERBS, type InboxRow } from "@checkweigh/domain";
import { z } from "zod";
import { actorOf } from "../auth/auth";
import type { Person } from "../auth/people";
import { readBackground } from "../views/background";
import { entryView, type EntryView } from "../views/entry";
import { itemSummary } from "../views/item";
import { listedStep } from "../views/step";
import { Id, text } from "./inputs";
import { procedure, router, type Services } from "./procedure";

const RECENT = 8;

export const inbox = router({
  count: procedure("viewer").query(async ({ ctx }) => (await ctx.store.inbox()).length),

  entries: procedure("viewer").query(async ({ ctx }) => withEvidence(ctx, await ctx.store.inbox())),

  /** While work is paused, what is decided here waits too. */
  pauses: procedure("viewer").query(async ({ ctx: { store } }) => {
    const [{ state }, repos] = await Promise.all([store.load(fleetStream, FLEET), store.repos()]);
    return {
      everythingBy: state.suspendedBy,
      repos: repos.filter((repo) => repo.suspendedBy ?? repo.pausedBecause).map(({ name }) => name),
    };
  }),

  recent: procedure("viewer").query(async ({ ctx: { store } }) => {
    const since = new Date(Date.now() - DAY).toISOString();
    const [totals, merged, unasked] = await Promise.all([
      store.totals(since),
      store.items({ kinds: ["issue"], stages: ["merged"], limit: RECENT }),
      store.steps({
        risks: ["low"],
        statuses: [...JUDGED, "failed"],
        since,
        limit: RECENT,
      }),
    ]);
    return { totals, merged: merged.rows.map(itemSummary), unasked: unasked.rows.map(listedStep) };
  }),

  /** The engine asks for a higher role where the risk calls for one. */
  answer: procedure("operator")
    .input(z.object({ id: Id, verb: z.enum(VERBS), text: text(MAX_ANSWER_LENGTH).optional() }))
    .mutation(async ({ ctx, input }) => {
      const answered = await ctx.operations.answer(actorOf(ctx.person), {
        ...input,
        text: input.text || undefined,
      });
      return { refusal: answered.ok ? null : answered.message };
    }),

  /** Each id names one plan, so one that has gone stale is refused alone. */
  approveMany: procedure("operator")
    .input(z.object({ ids: z.array(Id).min(1).max(500) }))
    .mutation(async ({ ctx, input }) => {
      const results = [];
      for (const id of new Set(input.ids)) {
        // With no reason given, the engine refuses a Critical plan.
        const answered = await ctx.operations.answer(actorOf(ctx.person), { id, verb: "approve" });
        results.push({ id, refusal: answered.ok ? null : answered.message });
      }
      return results;
    }),
});

export function withEvidence(
  { store, person }: Services & { person: Person },
  entries: InboxRow[],
): Promise<EntryView[]> {
  return Promise.all(
    entries.map(async (entry) => {
      const [item, step] = await Promise.all([
        store.item(entry.stream),
        entry.step ? store.step(entry.step) : null,
      ]);
      return entryView(entry, item, step, person.role, await readBackground(store, entry, item));
    }),
  );
}
