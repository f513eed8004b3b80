import {
  issueStream,
  itemStream,
  type ItemRow,
  type KnownItemEvent,
  type Recorded,
} from "@checkweigh/domain";
import type { Store } from "@checkweigh/engine";
import type { Logs, RunLog } from "../v1/shapes/all";

type Reader = Pick<Store, "history" | "load" | "transcript">;
type Heading = Omit<RunLog, "lines">;

/** A page ends with the run that takes it past this many characters. */
const PAGE_LENGTH = 2_000_000;
/** In a cursor, a run that has ended and has been given whole. */
const GIVEN = "x";

/**
 * What an item's runs and proofs have written since the cursor. Several can be writing at once, so the cursor holds a
 * line number for each: the runs' and then the proofs', both in the order of the item's stream.
 */
export async function readLogs(store: Reader, item: ItemRow, after = "-"): Promise<Logs> {
  const cursors = after.split("-").map((part) => (part ? part.split(".") : []));
  // Read before the lines. A transcript is stored before its run ends, so one that shows as ended is whole.
  const groups = await Promise.all([runsOf(store, item), proofsOf(store, item)]);
  const all = groups
    .flatMap((headings, group) => {
      const places = headings.map((_, index) => cursors[group]?.[index] ?? "");
      cursors[group] = places;
      return headings.map((heading, index) => ({ heading, places, index }));
    })
    .sort((a, b) => a.heading.startedAt.localeCompare(b.heading.startedAt));

  const runs: RunLog[] = [];
  let length = 0;
  let hasMore = false;
  for (const { heading, places, index } of all) {
    const place = places[index];
    if (place === GIVEN) continue;
    hasMore = length > PAGE_LENGTH;
    if (hasMore) break;
    const lines = await store.transcript(heading.id, Number(place));
    const hasEnded = heading.outcome !== null;
    if (lines.length > 0 || hasEnded || place === "")
      runs.push({ ...heading, lines: lines.map((line) => ({ ...line, label: line.label ?? null })) });
    places[index] = hasEnded ? GIVEN : String(lines.at(-1)?.line ?? Number(place));
    length += lines.reduce((sum, { text }) => sum + text.length, 0);
  }
  const isFinished = item.outcome !== null && all.every(({ heading }) => heading.outcome !== null);
  return { runs, next: cursors.map((places) => places.join(".")).join("-"), hasMore, isFinished };
}

async function runsOf(store: Reader, item: ItemRow): Promise<Heading[]> {
  const { runs } = (await store.load(itemStream, item.id)).state;
  return runs.map(({ id, role, runner, reviewer, startedAt, report }) => ({
    ...{ id, role, runner, reviewer: reviewer ?? null, startedAt },
    outcome: report?.failure?.cause === "cancelled" ? "cancelled" : (report?.outcome ?? null),
    failure: report?.failure?.message ?? null,
    tests: report?.tests ?? [],
  }));
}

/** The state keeps only the latest try, so the others come from the events. */
async function proofsOf(store: Reader, item: ItemRow): Promise<Heading[]> {
  if (item.kind !== "issue") return [];
  const { state, version } = await store.load(issueStream, item.id);
  const { run } = state.work.delivery.proof;
  const history = (await store.history(item.id)) as Recorded<KnownItemEvent>[];
  const tries = new Map<string, Heading>();
  for (const { event, at } of history.filter((recorded) => recorded.version <= version)) {
    if (event.type === "proof.started") {
      const isRunning = run?.status === "running" && run.attempt?.id === event.id;
      tries.set(event.id, {
        ...{ id: event.id, role: "proof", runner: null, reviewer: null, startedAt: at },
        // A try that is called off gets no event of its own to end it.
        outcome: isRunning ? null : "cancelled",
        failure: null,
        tests: [],
      });
    }
    const begun = "id" in event && tries.get(event.id);
    if (!begun) continue;
    if (event.type === "proof.reported") begun.outcome = event.report.verdict;
    if (event.type === "proof.broke") begun.outcome = "broken";
    if (event.type === "proof.broke" || event.type === "proof.interrupted") begun.failure = event.message;
  }
  return [...tries.values()];
}
