import { DAY, MINUTE } from "@checkweigh/domain";
import { Refused } from "@checkweigh/engine";
import { expect, it } from "vitest";
import {
  cleared,
  finished,
  issue,
  judged,
  openStore,
  planned,
  REPO,
  runEnded,
  runStarted,
  started,
  waiting,
  write,
  writeSample,
} from "../../test/sample-log";

const LONG_AGO = "2020-01-01T00:00:00Z";

const verifyAgain = { type: "hold.resolved", choice: "verifyAgain" };
const shownLate = { ...judged("verified"), verdict: { ...judged("verified").verdict, wasLate: true } };

async function sample() {
  const { store } = await openStore();
  await writeSample(store);
  return store;
}

it("filters items and steps", async () => {
  const store = await sample();
  const items = async (filter) =>
    (await store.items({ limit: 10, ...filter })).rows.map(({ number }) => number);
  const steps = async (filter) =>
    (await store.steps({ limit: 10, ...filter })).rows.map(({ number }) => number);

  expect(await items({ repo: REPO })).toEqual([4, 3, 1, 2]);
  expect(await items({ stages: ["merged"] })).toEqual([1]);
  expect(await items({ parent: 1 })).toEqual([]);
  expect(await Promise.all([" CART", "#4", "0%", "9".repeat(30)].map((search) => items({ search })))).toEqual(
    [[1], [4], [3], []],
  );
  expect(
    await steps({ statuses: ["awaiting", "diverged"], risks: ["high"], repo: REPO, since: LONG_AGO }),
  ).toEqual([3, 2]);
  expect([
    await steps({ search: "totals" }),
    await steps({ search: "run" }),
    await steps({ item: issue(2) }),
  ]).toEqual([[3], [4, 1], [2]]);
  expect(await store.stageCounts()).toEqual({ backlog: 3, merged: 1 });
  expect(await store.totals(LONG_AGO)).toEqual({
    merged: 1,
    usd: 0.25,
    tokens: 1000,
    judged: 2,
    asPredicted: 1,
  });
  expect(await store.transitionRecord(REPO, "land")).toEqual({ asPredicted: 0, total: 1 });
});

it("pages through rows of the same moment without losing one", async () => {
  const { store } = await openStore();
  for (const number of [1, 2, 3, 4]) await write(store, issue(number), started(), { at: LONG_AGO });
  const first = await store.items({ limit: 2 });
  const second = await store.items({ limit: 2, after: first.next });

  expect([...first.rows, ...second.rows].map(({ number }) => number)).toEqual([4, 3, 2, 1]);
  expect(second.next).toBeNull();
  await expect(store.items({ limit: 2, after: "nonsense" })).rejects.toThrow(Refused);
});

it("lists an agent past the fleet's size only while it holds an item", async () => {
  const store = await sample();
  await write(store, "fleet", [{ type: "fleet.resized", size: 0 }]);
  expect(await store.agents()).toMatchObject([
    { id: "agent001", isActive: false, item: { number: 4 }, run: { id: "run-4" } },
  ]);
});

it("closes inbox entries, also one that opens and closes in one append, and still finds them", async () => {
  const store = await sample();
  await write(store, issue(2), [cleared, planned("brief"), cleared]);
  expect((await store.inbox()).map(({ kind }) => kind)).toEqual(["diverged"]);
  for (const id of ["step-2", "brief"])
    expect(await store.inboxEntry(id)).toMatchObject({ id, stream: issue(2) });
});

it("counts a field's diffs by day, leaves out people's, and marks those that were only late", async () => {
  const store = await sample();
  await write(store, issue(3), [verifyAgain, judged("diverged"), verifyAgain, shownLate]);
  await write(store, issue(2), [cleared, judged("diverged")], { at: "2026-03-05T23:59:59Z" });
  await write(store, issue(4), [judged("overtaken", "person")]);

  const byDay = [
    { day: "2026-03-01", diffs: 1 },
    { day: "2026-03-05", diffs: 1 },
  ];
  expect(await store.fieldRecords(LONG_AGO)).toEqual([
    {
      field: "issue.labels",
      diffs: 2,
      held: 2,
      clearedOnReverify: 1,
      byDay,
      lastAt: "2026-03-05T23:59:59.000Z",
    },
  ]);
  expect((await store.diffs({ limit: 5, field: "issue.labels" })).rows.map(({ item }) => item)).toEqual([
    issue(2),
    issue(4),
    issue(3),
  ]);
});

it("puts merges, spend and verdicts in their own periods, and keeps the empty ones", async () => {
  const { store } = await openStore();
  await write(store, issue(1), [...started(), ...runStarted("run-1")], { at: "2026-03-01T23:00:00.000Z" });
  await write(store, issue(1), [runEnded(), judged("verified"), waiting("checks")], {
    at: "2026-03-01T23:10:00.000Z",
  });
  await write(store, issue(1), [finished()], { at: "2026-03-02T00:00:00.000Z" });
  await write(store, `train:${REPO}:1`, [...started("Train 1"), finished()], {
    at: "2026-03-02T00:00:00.000Z",
  });

  expect(await store.insights("2026-03-01T00:00:00Z", DAY, 3)).toMatchObject([
    { merged: 0, judged: 1, asPredicted: 1, usdByRunner: { command: 0.25 } },
    { merged: 1, cycleMs: 60 * MINUTE, agentMs: 10 * MINUTE, checksMs: 50 * MINUTE, peopleMs: 0, judged: 0 },
    { from: "2026-03-03T00:00:00.000Z", merged: 0, cycleMs: 0, judged: 0 },
  ]);
  expect([await store.stageCounts(), (await store.totals(LONG_AGO)).merged]).toEqual([{ merged: 1 }, 1]);
});

it("keeps its totals through a changed verdict, a deleted item and a rebuild", async () => {
  const store = await sample();
  const day = async () => (await store.insights("2026-03-01T00:00:00Z", DAY, 1))[0];
  expect(await day()).toMatchObject({ merged: 1, judged: 2, asPredicted: 1, usdByRunner: { command: 0.25 } });

  await write(store, issue(3), [verifyAgain, shownLate]);
  const kept = await day();
  expect(kept).toMatchObject({ judged: 2, asPredicted: 2 });
  await store.prisma.hourlyTotal.updateMany({ data: { judged: 99 } });
  await store.rebuild();
  expect(await day()).toEqual(kept);

  await store.deleteItem(issue(1));
  expect(await day()).toMatchObject({ merged: 0, cycleMs: 0, judged: 1, usdByRunner: { command: 0 } });
});

it("counts a step that someone mended neither as predicted nor as a flake", async () => {
  const store = await sample();
  await write(store, issue(3), [verifyAgain, judged("verified")]);

  expect(await store.step("step-3")).toMatchObject({ status: "mended" });
  expect(await store.fieldRecords(LONG_AGO)).toMatchObject([{ held: 1, clearedOnReverify: 0 }]);
  expect(await store.transitionRecord(REPO, "land")).toEqual({ asPredicted: 0, total: 1 });
  expect([
    await store.totals(LONG_AGO),
    ...(await store.insights("2026-03-01T00:00:00Z", DAY, 1)),
  ]).toMatchObject(Array(2).fill({ judged: 2, asPredicted: 1 }));
});

it("finds words in any order, an item by its full name, and a step by its hash or a field that differed", async () => {
  const store = await sample();
  await write(store, issue(3), [verifyAgain, judged("verified")]);
  await write(store, issue(3, "Acme/Yard"), [...started("Sweep"), planned("yard", { hash: "c0ffee12add9" })]);
  const found = (list, searches) =>
    Promise.all(searches.map(async (search) => (await list({ limit: 10, search })).rows.map(({ id }) => id)));

  expect(
    await found(store.items, [
      "totals  fix",
      "acme/shop#3",
      "YARD#3",
      "acme/yard",
      "#3 sweep",
      "cart totals",
    ]),
  ).toEqual([[issue(3)], [issue(3)], ...Array(3).fill([issue(3, "Acme/Yard")]), []]);
  expect(
    await found(store.steps, [
      "c0ffee12",
      "sweep c0ffee",
      "issue.labels",
      "review acme/shop#3 hand",
      "ffee12",
    ]),
  ).toEqual([["yard"], ["yard"], ["step-3"], ["step-3"], []]);
});

it("finds an item by the number of its pull request", async () => {
  const { store } = await openStore();
  await write(store, issue(1), [
    ...started("Sweep"),
    { type: "branch.adopted", name: "agent001/1", pull: 77 },
  ]);
  expect((await store.items({ limit: 10, search: "#77" })).rows).toMatchObject([{ id: issue(1) }]);
});

it("searches for the very characters given", async () => {
  const { store } = await openStore();
  const titles = [
    "rate 100% up",
    "rate 1000 up",
    "snake_case",
    "snake-case",
    "dir\\name",
    "dirname",
    "日本語",
  ];
  for (const [index, title] of titles.entries())
    await write(store, issue(index + 1), [...started(title), planned(`step-${index}`, { summary: title })]);

  for (const search of ["100% u", "snake_", "dir\\", "dir\\n", "本", "%", "_"]) {
    const wanted = titles.filter((title) => title.includes(search));
    for (const list of [store.items, store.steps])
      expect((await list({ limit: 10, search })).rows.map(({ title }) => title)).toEqual(wanted);
  }
});

it("pages through steps that match by their own words, their item's or both, each once", async () => {
  const { store } = await openStore();
  const texts = [
    ["cart", "a"],
    ["b", "cart"],
    ["cart", "cart"],
    ["c", "d"],
    ["e", "cart"],
    ["cart", "f"],
  ];
  for (const [index, [title, summary]] of texts.entries())
    await write(store, issue(index + 1), [...started(title), planned(`step-${index}`, { summary })]);

  const first = await store.steps({ limit: 3, search: "cart" });
  const second = await store.steps({ limit: 3, search: "cart", after: first.next });
  expect([first, second].map(({ rows }) => rows.map(({ number }) => number))).toEqual([
    [6, 5, 3],
    [2, 1],
  ]);
  expect(second.next).toBeNull();
});

it("stores a step whose summary is longer than an index entry", async () => {
  const { store } = await openStore();
  const noise = Array.from({ length: 5000 }, (_, index) =>
    String.fromCharCode(0x4e00 + ((index * 7919) % 20_000)),
  );
  await write(store, issue(1), [...started(), planned("long", { summary: `Merge ${noise.join("")}` })]);
  expect((await store.steps({ limit: 5, search: "merge" })).rows).toMatchObject([{ id: "long" }]);
});
