import { Conflict } from "@checkweigh/engine";
import { expect, it, vi } from "vitest";
import {
  cleared,
  finished,
  issue,
  openStore,
  planned,
  REPO,
  started,
  waiting,
  woken,
  write,
} from "../../test/sample-log";

const resize = (store, size) => write(store, "fleet", [{ type: "fleet.resized", size }]);
const take = (store, id, lease) => write(store, id, [...started(), planned(`step-${id}`, lease), cleared]);
const at = (priority) => ({ place: { priority, agentLimit: null, maxWaiting: null } });
const wait = (store, id, ...why) => write(store, id, [...started(), waiting(...why)]);

it.each([{ agent: "agent001" }, { takesTurn: true }])(
  "gives %o to one of several claims, and writes nothing for the rest",
  async (lease) => {
    const { store } = await openStore();
    await resize(store, 1);
    const claims = await Promise.allSettled([1, 2, 3, 4].map((number) => take(store, issue(number), lease)));

    expect(claims.filter(({ reason }) => reason instanceof Conflict)).toHaveLength(3);
    expect(await store.unfinishedItems()).toHaveLength(1);
    expect(await store.latestCursor()).toBe(5);
  },
);

it("wakes as many as there are free agents, by priority and then age, and offers each its own", async () => {
  const { store } = await openStore();
  await resize(store, 1);
  await take(store, issue(1), { agent: "agent001" });
  await wait(store, issue(2), "agent", at(1));
  await wait(store, issue(3), "agent", at(1));
  await wait(store, issue(4, "acme/site"), "agent", at(0));
  const line = [issue(4, "acme/site"), issue(2), issue(3)];
  const offers = () => Promise.all(line.map(async (id) => store.offerAgent(await store.item(id))));
  expect([await woken(store), await offers()]).toEqual([[], [null, null, null]]);

  await write(store, issue(1), [{ type: "agent.freed" }]);
  expect(await woken(store)).toEqual([line[0]]);
  await resize(store, 2);
  expect([await woken(store), await offers()]).toEqual([line.slice(0, 2), ["agent001", "agent002", null]]);

  await write(store, line[0], [finished("abandoned")]);
  expect(await woken(store)).toEqual(line.slice(1));
});

it("wakes an item whose agent came free between its look and its wait", async () => {
  const { store } = await openStore();
  await resize(store, 1);
  await wait(store, issue(1), "agent");
  expect(await woken(store)).toEqual([issue(1)]);
});

it("breaks a tie in age by the issue's number", async () => {
  const { store } = await openStore();
  const pinned = { type: "issue.pinned", title: "", body: "", at: "2026-01-01T00:00:00Z", parent: null };
  for (const number of [100, 9, 10])
    await write(store, issue(number), [...started(), pinned, waiting("agent")]);
  await resize(store, 2);
  expect(await woken(store)).toEqual([issue(9), issue(10)]);
  expect((await store.unfinishedItems()).map(({ number }) => number)).toEqual([9, 10, 100]);
});

it("admits no more writes than a limit allows, whoever asks at once, and says when there is room", async () => {
  const { store } = await openStore();
  const second = (count) => new Date(Date.UTC(2026, 0, 1, 0, 0, count)).toISOString();
  const limits = [
    { most: 3, spanMs: 10_000 },
    { most: 5, spanMs: 50_000 },
  ];
  const admit = (count, at) => store.admitWrites(count, limits, second(at));

  const burst = await Promise.all([1, 2, 3, 4, 5].map(() => admit(1, 0)));
  expect(burst.filter((answer) => answer !== null)).toEqual([second(10), second(10)]);
  expect([await admit(3, 10), await admit(2, 10), await admit(1, 49), await admit(3, 50)]).toEqual([
    second(50),
    null,
    second(50),
    null,
  ]);
});

it("passes the turn to merge within its repository", async () => {
  const { store } = await openStore();
  await take(store, issue(1), { takesTurn: true });
  await wait(store, issue(2), "turn");
  await wait(store, issue(3), "turn");
  expect([await woken(store), await store.isTurnFree(REPO), await store.isTurnFree("acme/site")]).toEqual([
    [],
    false,
    true,
  ]);

  await write(store, issue(1), [finished()]);
  expect([await woken(store), await store.isTurnFree(REPO)]).toEqual([[issue(2)], true]);
});

it("wakes by id, by reason and by watched number, each id once", async () => {
  const { store } = await openStore();
  await wait(store, issue(1), "budget");
  await wait(store, issue(2, "acme/site"), "budget");
  await wait(store, issue(3), "dependency", { watches: [9, 1e30] });

  await store.wake([
    { waitingFor: "budget", repo: REPO },
    { id: issue(1) },
    { watching: 9, repo: REPO },
    { watching: 9, repo: "acme/site" },
  ]);
  expect(await woken(store)).toEqual([issue(1), issue(3)]);
  await store.wake([{ waitingFor: "budget" }]);
  expect((await woken(store)).sort()).toEqual([issue(1), issue(2, "acme/site")]);
  expect(await store.unfinishedItems({ repo: REPO, waitingFor: ["dependency"] })).toEqual([
    {
      id: issue(3),
      repo: REPO,
      kind: "issue",
      number: 3,
      pull: null,
      parent: null,
      waitReason: "dependency",
      isWriting: false,
    },
  ]);
});

it("announces wake-ups, keeps those that it failed to deliver, and keeps one that comes meanwhile", async () => {
  const { store } = await openStore();
  const onChange = vi.fn();
  store.listen("outbox", onChange);
  await vi.waitFor(() => expect(onChange).toHaveBeenCalledTimes(1), 30_000);
  await store.wake([{ id: issue(1) }]);
  await vi.waitFor(() => expect(onChange).toHaveBeenCalledTimes(2), 30_000);

  await expect(store.relay(() => Promise.reject(new Error("Temporal is down")))).rejects.toThrow(
    "Temporal is down",
  );
  expect(await store.relay(() => store.wake([{ id: issue(1) }]))).toBe(1);
  expect([await woken(store), await woken(store)]).toEqual([[issue(1)], []]);
});
