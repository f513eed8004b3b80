import { itemStream, type DomainEvent } from "@checkweigh/domain";
import * as sample from "../../packages/store/test/sample-events.js";
import { percentile, timed } from "../statistics";
import type { Rig } from "./rig";

type Store = Rig["store"];
export const PAST_REPO = "acme/archive";
/** The issues of one day, of 100 events each. */
export const DAILY_ISSUES = 100;
const STEPS = 14;
const RUNS = 3;
const LOOP = { kind: "system", name: "loop" } as const;

const pastIssue = (number: number): string => sample.issue(number, PAST_REPO);

/** Appends one day of finished issues through the store, and says how long an append takes. */
export async function writeOneDay(store: Store): Promise<{ medianMs: number; p95Ms: number }> {
  const times = [];
  for (let number = 1; number <= DAILY_ISSUES; number++) {
    let version = 0;
    for (const events of lifeOf(number)) {
      const append = { version, events, at: new Date().toISOString(), actor: LOOP };
      times.push(await timed(() => store.append(itemStream, pastIssue(number), append)));
      version += events.length;
    }
  }
  return { medianMs: percentile(times, 0.5), p95Ms: percentile(times, 0.95) };
}

function lifeOf(number: number): DomainEvent[][] {
  const { cleared, finished, judged, planned, runEnded, runStarted, started } = sample;
  const runs = Array.from({ length: RUNS }, (_, run) => [
    ...runStarted(`run-${number}-${run}`),
    runEnded(),
    judged("verified"),
  ]);
  const steps = Array.from({ length: STEPS }, (_, step) => [
    [planned(`${number}-${step}`), cleared],
    [{ type: "command.started", index: 0 }],
    [{ type: "command.ended", index: 0, made: null, refusal: null }, { type: "step.executed" }],
    [step === 0 ? judged("unverified", "nonCritical") : judged("verified")],
  ]);
  return [started(`Issue ${number}`), ...runs, ...steps.flat(), [finished()]];
}

/** Copies that day to earlier ones in SQL, which reaches a large log in seconds. Only the queried columns differ. */
export async function copyToDays({ prisma }: Store, from: number, to: number): Promise<void> {
  const renamed = "id = id || '-' || n, stream = stream || '-' || n";
  const earlier = (column: string): string => `"${column}" = "${column}" - n * interval '1 day'`;
  const copies = {
    // Earlier cursors are taken, and later ones belong to the running worker.
    events: "cursor = cursor - n * 100000, stream = stream || '-' || n",
    items: `${renamed}, ${earlier("startedAt")}, ${earlier("updatedAt")}`,
    steps: `${renamed}, ${earlier("plannedAt")}`,
    runs: `${renamed}, ${earlier("startedAt")}`,
    diffs: `${renamed}, step = step || '-' || n, ${earlier("at")}`,
  };
  for (const [table, changes] of Object.entries(copies)) {
    await prisma.$executeRawUnsafe(`DO $$ BEGIN
      CREATE TEMP TABLE copies ON COMMIT DROP AS SELECT day.*, n
        FROM (SELECT * FROM ${table} WHERE stream ~ '^issue:${PAST_REPO}:[0-9]+$' OFFSET 0) AS day,
          generate_series(${from}, ${to}) AS n;
      UPDATE copies SET ${changes};
      ALTER TABLE copies DROP COLUMN n;
      ALTER TABLE ${table} DISABLE TRIGGER USER;
      INSERT INTO ${table} SELECT * FROM copies;
      ALTER TABLE ${table} ENABLE TRIGGER USER;
    END $$`);
  }
  await prisma.$executeRaw`SELECT recount_totals()`;
  await prisma.$executeRaw`VACUUM ANALYZE`;
}
