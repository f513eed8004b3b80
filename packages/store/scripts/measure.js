// Times appends, a rebuild and the screens' queries, on a database that it makes and removes.
import { DAY, itemStream } from "@checkweigh/domain";
import { createTestDatabase } from "@checkweigh/supervisor/testing";
import { createStore } from "../src/index";
import {
  cleared,
  finished,
  issue,
  judged,
  LOOP,
  planned,
  REPO,
  runEnded,
  runStarted,
  started,
} from "../test/sample-events";

const WRITTEN = 100;
const COPIES = 99;
const STEPS = 14;
const since = "2020-01-01T00:00:00Z";

const store = createStore({ url: (await createTestDatabase()).url, secret: "unused" });

async function timed(run) {
  const start = performance.now();
  await run();
  return performance.now() - start;
}

function report(name, times) {
  const at = (share) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)].toFixed(1);
  console.log(`${name.padEnd(28)} median ${at(0.5)} ms, p95 ${at(0.95)} ms`);
}

const appends = [];
for (let number = 1; number <= WRITTEN; number++) {
  const steps = Array.from({ length: STEPS }, (_, step) => [
    [planned(`${number}-${step}`), cleared],
    [{ type: "command.started", index: 0 }],
    [{ type: "command.ended", index: 0, made: null, refusal: null }, { type: "step.executed" }],
    [step === 0 ? judged("unverified", "nonCritical") : judged("verified")],
  ]);
  const runs = [1, 2, 3].map((run) => [
    ...runStarted(`run-${number}-${run}`),
    runEnded(),
    judged("verified"),
  ]);
  let version = 0;
  for (const events of [
    started(`Issue ${number}`),
    ...runs,
    ...steps.flat(),
    [{ type: "item.idle" }, finished()],
  ]) {
    const append = { version, events, at: new Date().toISOString(), actor: LOOP };
    appends.push(await timed(() => store.append(itemStream, issue(number), append)));
    version += events.length;
  }
}
report("append", appends);
const written = await store.latestCursor();
report(`rebuild ${written} events`, [await timed(() => store.rebuild())]);

// Copying in SQL reaches a large log in seconds. Only the queried columns of a copy differ.
const renamed = "id = id || '-' || n, stream = stream || '-' || n";
const copies = {
  events: `cursor = cursor + n * ${written}, stream = stream || '-' || n`,
  items: `${renamed}, "updatedAt" = "updatedAt" - n * interval '1 day'`,
  steps: `${renamed}, "plannedAt" = "plannedAt" - n * interval '1 day'`,
  runs: `${renamed}, "startedAt" = "startedAt" - n * interval '1 day'`,
  diffs: `${renamed}, step = step || '-' || n, at = at - n * interval '1 day'`,
};
for (const [table, changes] of Object.entries(copies)) {
  await store.prisma.$executeRawUnsafe(`DO $$ BEGIN
    CREATE TEMP TABLE copies ON COMMIT DROP AS SELECT ${table}.*, n FROM ${table}, generate_series(1, ${COPIES}) AS n;
    UPDATE copies SET ${changes};
    ALTER TABLE copies DROP COLUMN n;
    INSERT INTO ${table} SELECT * FROM copies;
  END $$`);
}
await store.prisma.$executeRaw`VACUUM ANALYZE`;
console.log(`${await store.prisma.item.count()} items, ${await store.prisma.event.count()} events:`);

const queries = {
  inbox: () => store.inbox(),
  agents: () => store.agents(),
  items: () => store.items({ limit: 50 }),
  "items, search with no match": () => store.items({ limit: 50, search: "absent" }),
  stageCounts: () => store.stageCounts(),
  steps: () => store.steps({ limit: 50 }),
  "steps of an item": () => store.steps({ limit: 50, item: issue(1) }),
  "steps, search with no match": () => store.steps({ limit: 50, search: "absent" }),
  history: () => store.history(issue(1)),
  events: () => store.events(500_000, 100),
  fieldRecords: () => store.fieldRecords(since),
  "insights, 90 days": () => store.insights(new Date(Date.now() - 89 * DAY).toISOString(), DAY, 90),
  totals: () => store.totals(since),
  transitionRecord: () => store.transitionRecord(REPO, "land"),
  unfinishedItems: () => store.unfinishedItems(),
};
for (const [name, query] of Object.entries(queries)) {
  const times = [];
  while (times.length < 21) times.push(await timed(query));
  report(name, times);
}
await store.close();
process.exit(0);
