import {
  END_STANDINGS,
  findRepo,
  HALTS,
  JUDGED,
  ISSUE_STAGES,
  NUMBERED_KINDS,
  trainStream,
  type KnownItemEvent,
  type ItemRow,
  type Recorded,
} from "@checkweigh/domain";
import { z } from "zod";
import { decisionViews } from "../views/decisions";
import { eventViews } from "../views/events";
import { itemSummary, itemVerbs, stageTrack } from "../views/item";
import { machineView } from "../views/machine";
import { readProof } from "../views/proof";
import { proposalView } from "../views/proposal";
import { runView } from "../views/run";
import { stateView } from "../views/state";
import { trainView } from "../views/train";
import { itemWorkflowUrl } from "../views/workflow-url";
import { withEvidence } from "./inbox";
import { Cursor, Id, PAGE_SIZE, Search, text } from "./inputs";
import { found, procedure, router, type Services } from "./procedure";

const MOST_PHASES = 100;

/** In the order of the filter's buttons. */
const STANDINGS = [
  "notStarted",
  ...ISSUE_STAGES.filter((stage) => stage !== "merged" && stage !== "closed"),
  ...HALTS,
  ...END_STANDINGS,
];

export const items = router({
  list: procedure("viewer")
    .input(
      z.object({
        repo: Search,
        stages: z.array(text(40)).max(20).optional(),
        standing: text(40).optional(),
        search: Search,
        cursor: Cursor,
      }),
    )
    .query(async ({ ctx, input: { repo, stages, standing, search, cursor } }) => {
      const { rows, next } = await ctx.store.items({
        repo,
        stages,
        standing,
        kinds: NUMBERED_KINDS,
        search: search || undefined,
        after: cursor ?? undefined,
        limit: PAGE_SIZE,
      });
      return { rows: rows.map(itemSummary), next };
    }),

  repos: procedure("viewer").query(async ({ ctx }) =>
    (await ctx.store.repos("all")).map(({ name, disconnectedBy }) => ({
      name,
      isConnected: !disconnectedBy,
    })),
  ),

  standings: procedure("viewer")
    .input(z.object({ repo: Search, search: Search }))
    .query(async ({ ctx, input }) => {
      const counts = await ctx.store.standingCounts({ ...input, kinds: NUMBERED_KINDS });
      const standings = new Set([...STANDINGS, ...Object.keys(counts)]);
      return [...standings].map((standing) => ({ standing, count: counts[standing] ?? 0 }));
    }),

  get: procedure("viewer")
    .input(z.object({ id: Id }))
    .query(async ({ ctx, input }) => {
      const { store, settings, person } = ctx;
      const item = await findItem(store, input.id);
      const phases =
        item.kind === "issue"
          ? (await store.items({ repo: item.repo, parent: item.number, limit: MOST_PHASES })).rows
          : [];
      const entries = (await store.inbox()).filter(({ stream }) => stream === item.id);
      const [last] = item.outcome
        ? (await store.steps({ item: item.id, statuses: JUDGED, limit: 1 })).rows
        : [];
      return {
        ...itemSummary(item),
        entries: await withEvidence(ctx, entries),
        track: stageTrack(item, phases.length > 0),
        verbs: itemVerbs(item, person.role).filter(
          (verb) => !entries.some(({ verbs }) => verbs.includes(verb)),
        ),
        workflowUrl: itemWorkflowUrl(item, last?.step, settings),
        phases: phases.map(itemSummary).sort((a, b) => a.number - b.number),
        proposal: proposalView(item.proposal),
        train: item.kind === "train" ? trainView((await store.load(trainStream, item.id)).state.work) : null,
      };
    }),

  runs: procedure("viewer")
    .input(z.object({ id: Id }))
    .query(async ({ ctx, input }) => (await ctx.store.runs(input.id)).map(({ run }) => runView(run))),

  proof: procedure("viewer")
    .input(z.object({ id: Id }))
    .query(async ({ ctx: { store }, input }) => readProof(store, await store.item(input.id))),

  events: procedure("viewer")
    .input(z.object({ id: Id }))
    .query(async ({ ctx: { store }, input }) => {
      const item = await findItem(store, input.id);
      return eventViews((await store.history(item.id)) as Recorded<KnownItemEvent>[]);
    }),

  /** `asOf` only lets a browser keep the reply until the item changes. */
  decisions: procedure("viewer")
    .input(z.object({ id: Id, asOf: text(40) }))
    .query(async ({ ctx: { store }, input }) => {
      const item = await findItem(store, input.id);
      return decisionViews((await store.history(item.id)) as Recorded<KnownItemEvent>[]);
    }),

  machine: procedure("viewer")
    .input(z.object({ id: Id }))
    .query(async ({ ctx: { store }, input }) => {
      const item = await findItem(store, input.id);
      return machineView(item.id, (await store.history(item.id)) as Recorded<KnownItemEvent>[]);
    }),

  stateAt: procedure("viewer")
    .input(z.object({ id: Id, version: z.int32().min(1) }))
    .query(async ({ ctx: { store, operations }, input }) => {
      const item = await findItem(store, input.id);
      return stateView(await operations.stateAt(item.id, input.version));
    }),
});

/** An address that a person types may have the repository in other letter case, or by its newer name. */
async function findItem(store: Services["store"], id: string): Promise<ItemRow> {
  const exact = await store.item(id);
  if (exact) return exact;
  const [kind, typed = "", number] = id.toLowerCase().split(":");
  const repo = findRepo(await store.repos("all"), typed);
  return found(repo && (await store.item(`${kind}:${repo.name}:${number}`)), "record of this item");
}
