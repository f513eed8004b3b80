// A real store on a database of its own, and short ways to write real events to it.
import { NO_USAGE, streamOf } from "@checkweigh/domain";
import { createTestDatabase } from "@checkweigh/supervisor/testing";
import { onTestFinished } from "vitest";
import { createStore } from "../src/index";

export const REPO = "acme/shop";
export const HOSTILE = "nul \0 lone \ud800 \udfff pair 😀 \\u0000 '\"; %_ \x1b[31m";
export const LOOP = { kind: "system", name: "loop" };

export const issue = (number, repo = REPO) => `issue:${repo}:${number}`;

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

export const started = (title = "Add a cart") => [
  { type: "item.described", title, url: "https://github.example/acme/shop/issues/1" },
  { type: "item.started", by: "maintainer" },
];

export const waiting = (reason, more = {}) => ({
  type: "item.waiting",
  id: `wait-${reason}`,
  wait: { reason, summary: `Waiting for ${reason}.`, patienceMs: 60_000, ...more },
});

export const finished = (outcome = "merged") => ({ type: "item.finished", outcome, notice: null });
export const cleared = { type: "step.cleared", replanned: null };

export const plan = (more = {}) => ({
  transition: "land",
  summary: "Hand over for review",
  commands: [{ kind: "github.addLabel", issue: 1, label: "route:review" }],
  notes: [],
  risk: "high",
  reasons: [{ code: "merge", risk: "high", message: "A merge needs an approver." }],
  canRun: true,
  outcomes: [{ issue: { number: 1, labels: ["route:review"] } }],
  restsOn: {},
  hash: "a1",
  facts: [],
  undo: { commands: [], lasting: [] },
  agent: null,
  takesTurn: false,
  approvedBy: null,
  change: null,
  ...more,
});

export const planned = (id, more) => ({
  type: "step.planned",
  id,
  plan: plan(more),
  input: { blob: "", version: 0 },
  confidence: 0.5,
});

export function judged(status, weight = "critical") {
  const diff = {
    path: "issue.labels",
    expected: ["route:review"],
    actual: [HOSTILE],
    comparison: "superset",
    weight,
  };
  const verdict = { status, outcomeIndex: 0, diffs: status === "verified" ? [] : [diff], actual: {} };
  return { type: "step.judged", verdict, updatedAt: "2026-03-01T00:00:00Z" };
}

export const runStarted = (id, agent = null) => [
  planned(`step-${id}`, {
    transition: "run",
    agent,
    commands: [{ kind: "agent.run", id, role: "implement", runner: "command", reviewer: null }],
  }),
  cleared,
  { type: "command.started", index: 0 },
];

export function runEnded() {
  const usage = { ...NO_USAGE, usd: 0.25, tokens: 1000 };
  const report = {
    outcome: "unchanged",
    failure: null,
    result: { summary: HOSTILE },
    change: null,
    tests: [],
    usage,
    session: null,
  };
  return { type: "run.ended", index: 0, report };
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
