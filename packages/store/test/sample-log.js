// A real store on a database of its own, and short ways to write real events to it.
import { streamOf } from "@checkweigh/domain";
import { createTestDatabase } from "@checkweigh/supervisor/testing";
import { onTestFinished } from "vitest";
import { createStore } from "../src/index";
import {
  cleared,
  finished,
  HOSTILE,
  issue,
  judged,
  LOOP,
  planned,
  REPO,
  runEnded,
  runStarted,
  started,
  waiting,
} from "./sample-events";

export * from "./sample-events";

export async function openStore(url, secret = "a secret for tests") {
  url ??= (await createTestDatabase()).url;
  const store = createStore({ url, secret });
  onTestFinished(() => store.close());
  return { store, url };
}

let clock = Date.parse("2026-03-01T00:00:00Z");

export async function write(store, id, events, stamp = {}) {
  const { version } = await store.load(streamOf(id), id);
  const at = new Date((clock += 1000)).toISOString();
  return store.append(streamOf(id), id, { version, events, at, actor: LOOP, ...stamp });
}

/** Issue 1 is merged, 2 awaits approval, 3 is held, and 4 has an agent at work. */
export async function writeSample(store) {
  await write(store, "fleet", [{ type: "fleet.resized", size: 2 }]);
  await write(store, `repo:${REPO}`, [{ type: "repo.connected" }]);
  await write(store, issue(1), [...started("Add a cart"), ...runStarted("run-1")]);
  await write(store, issue(2), [...started(HOSTILE), planned("step-2")]);
  await write(store, issue(1), [runEnded(), judged("verified"), finished()]);
  await write(store, issue(3), [...started("Fix 100% of totals"), planned("step-3"), cleared]);
  await write(store, issue(3), [judged("diverged"), { type: "hold.noticed" }, waiting("hold")]);
  await write(store, issue(4), [...started("Speed up search"), ...runStarted("run-4", "agent001")]);
  await store.putBlob(issue(1), Uint8Array.of(0, 255, 10, 13));
}

export async function projections({ prisma }) {
  const tables = ["item", "step", "run", "diff", "inboxEntry", "agent", "repo"];
  const rows = await Promise.all(tables.map((table) => prisma[table].findMany({ orderBy: { id: "asc" } })));
  return Object.fromEntries(tables.map((table, index) => [table, rows[index]]));
}

export async function woken(store) {
  let ids = [];
  await store.relay(async (delivered) => void (ids = delivered));
  return ids;
}

export async function collect(iterable) {
  const all = [];
  for await (const one of iterable) all.push(one);
  return all;
}
