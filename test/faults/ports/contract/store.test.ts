import { FLEET, fleetStream, issueId, itemStream, repoId, repoStream } from "@checkweigh/domain";
import { Conflict } from "@checkweigh/engine";
import { createStore } from "@checkweigh/store";
import { createTestDatabase } from "@checkweigh/supervisor/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { memoryStore } from "../store";

const REPO = "acme/shop";
const stamp = { at: "2030-01-07T09:00:00.000Z", actor: { kind: "system", name: "test" } };
const [first, second, third] = [1, 2, 3].map((number) => issueId(REPO, number));
const unlimited = { repo: REPO, agentLimit: null, maxWaiting: null };
const started = [
  { type: "item.described", title: "A thing", url: "" },
  { type: "item.started", by: "maintainer" },
];
const waiting = (reason, more = {}) => ({
  type: "item.waiting",
  id: "w1",
  wait: { reason, summary: "Waiting.", patienceMs: null, ...more },
});
const cleared = (id, more = {}) => [
  {
    type: "step.planned",
    id,
    confidence: 0.5,
    input: { blob: "", version: 0, mark: { updatedAt: stamp.at, entries: [], editedAt: null } },
    plan: {
      transition: "assign",
      summary: "Assign",
      risk: "safe",
      hash: "a1",
      commands: [],
      facts: [],
      agent: null,
      takesTurn: false,
      ...more,
    },
  },
  { type: "step.cleared", replanned: null },
];

async function postgres() {
  const database = await createTestDatabase();
  const store = createStore({ url: database.url, secret: "s".repeat(32) });
  onTestFinished(async () => {
    await store.close();
    await database.drop();
  });
  return store;
}

describe.each([
  ["in memory", async () => memoryStore()],
  ["on Postgres", postgres],
])("the store %s", (_, create) => {
  async function open() {
    const store = await create();
    const add = async (id, events, stream = itemStream) =>
      store.append(stream, id, { version: (await store.load(stream, id)).version, events, ...stamp });
    async function woken() {
      const ids = [];
      await store.relay(async (batch) => void ids.push(...batch));
      return ids.sort();
    }
    await add(FLEET, [{ type: "fleet.resized", size: 1 }], fleetStream);
    await add(repoId(REPO), [{ type: "repo.connected" }], repoStream);
    return { store, add, woken };
  }

  it("folds a stream, at any version, and refuses a writer that is behind", async () => {
    const { store, add } = await open();
    expect(await add(first, started)).toMatchObject({ version: 2, state: { life: { status: "working" } } });
    expect(await store.load(itemStream, first, 1)).toMatchObject({
      version: 1,
      state: { life: { status: "unstarted" } },
    });
    await expect(store.append(itemStream, first, { version: 1, events: started, ...stamp })).rejects.toThrow(
      Conflict,
    );
    expect((await store.load(itemStream, first)).version).toBe(2);
  });

  it("gives an agent and a turn to one item, and then wakes the next in line", async () => {
    const { store, add, woken } = await open();
    await add(first, [...started, ...cleared("s1", { agent: "agent001", takesTurn: true })]);
    for (const [reason, lease] of Object.entries({ agent: { agent: "agent001" }, turn: { takesTurn: true } }))
      await expect(add(second, [...started, ...cleared("s2", lease)])).rejects.toMatchObject({
        name: "Conflict",
        reason,
      });
    expect(await store.isTurnFree(REPO)).toBe(false);
    await add(second, [...started, waiting("agent", { place: { ...unlimited, priority: 5 } })]);
    await add(third, [...started, waiting("agent", { place: { ...unlimited, priority: 1 } })]);
    expect(await woken()).toEqual([]);

    await add(first, [{ type: "agent.freed" }]);
    expect(await woken()).toEqual([third]);
    expect(await store.offerAgent({ id: third, priority: 1, startedAt: stamp.at, ...unlimited })).toBe(
      "agent001",
    );
    expect(await store.offerAgent({ id: second, priority: 5, startedAt: stamp.at, ...unlimited })).toBeNull();
  });

  it("wakes by id, reason and watched issue, and keeps what was not delivered", async () => {
    const { store, add, woken } = await open();
    await add(first, [...started, waiting("checks")]);
    await add(second, [...started, waiting("dependency", { watches: [7] })]);
    await store.wake([
      { waitingFor: "checks", repo: "acme/other" },
      { watching: 8, repo: REPO },
    ]);
    expect(await woken()).toEqual([]);

    await store.wake([{ waitingFor: "checks" }, { watching: 7, repo: REPO }, { id: third }, { id: third }]);
    await expect(store.relay(() => Promise.reject(new Error("Down.")))).rejects.toThrow("Down.");
    expect(await woken()).toEqual([first, second, third]);
    expect(await store.unfinishedItems({ repo: REPO, waitingFor: ["checks"] })).toMatchObject([
      { id: first, number: 1 },
    ]);
  });

  it("keeps closed inbox entries, a transition's record, blobs and cursors", async () => {
    const { store, add } = await open();
    const verdict = { status: "verified", outcomeIndex: 0, diffs: [], actual: {} };
    await add(first, [...started, waiting("question", { ask: { kind: "question", verbs: ["answer"] } })]);
    await add(first, [...cleared("s1"), { type: "step.judged", verdict, updatedAt: stamp.at }]);
    expect(await store.inboxEntry("w1")).toMatchObject({ kind: "question", stream: first });
    expect(await store.transitionRecord(REPO, "assign")).toEqual({ asPredicted: 1, total: 1 });

    const name = await store.putBlob(first, Uint8Array.of(0, 255));
    expect(name).toMatch(/^[0-9a-f]{64}$/);
    expect([...(await store.getBlob(first, name))]).toEqual([0, 255]);
    expect(await store.pollCursor(REPO)).toBeNull();
    await store.savePollCursor(REPO, "here");
    expect(await store.pollCursor(REPO)).toBe("here");
    expect(await store.repos()).toMatchObject([{ name: REPO, readyLabel: "route:ready" }]);
    expect(await store.secrets(REPO)).toEqual({});
    expect(await store.workers(stamp.at)).toEqual([]);
    await add(second, [...started, { type: "item.moved", stage: "landed" }, waiting("approval")]);
    await add(third, [...started, { type: "item.moved", stage: "landed" }, waiting("checks")]);
    expect(await store.countWaitingForPeople()).toBe(1);
  });
});
