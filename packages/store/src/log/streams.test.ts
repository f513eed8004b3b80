import { itemStream } from "@checkweigh/domain";
import { Conflict } from "@checkweigh/engine";
import { expect, it, vi } from "vitest";
import { finished, HOSTILE, issue, LOOP, openStore, planned, started, write } from "../../test/sample-log";
import { CHECKPOINT_EVERY } from "../projections/projector";

const at = "2026-03-01T00:00:00Z";
const renames = (count) => Array.from({ length: count }, (_, index) => started(`Title ${index + 1}`)[0]);

it("gives back events, stamps and rows exactly, whatever text they hold", async () => {
  const { store } = await openStore();
  const actor = { kind: "person", name: HOSTILE, role: "admin" };
  const events = [...started(HOSTILE), planned("s1", { summary: HOSTILE })];
  await write(store, issue(1), events, { at, actor });

  expect(await store.history(issue(1))).toEqual(
    events.map((event, index) => ({
      stream: issue(1),
      version: index + 1,
      cursor: index + 1,
      at,
      actor,
      event,
    })),
  );
  expect(await store.inbox()).toMatchObject([{ title: HOSTILE, summary: HOSTILE }]);
  expect((await store.items({ limit: 5, search: HOSTILE })).rows).toMatchObject([{ title: HOSTILE }]);
  expect(await store.item(HOSTILE)).toBeNull();
});

it("lets one of several writers at a version win", async () => {
  const { store, url } = await openStore();
  const stores = [store, store, (await openStore(url)).store, (await openStore(url)).store];
  const results = await Promise.allSettled(
    stores.map((one) => one.append(itemStream, issue(1), { version: 0, events: started(), at, actor: LOOP })),
  );

  expect(results.filter(({ reason }) => reason instanceof Conflict)).toHaveLength(3);
  expect(await store.latestCursor()).toBe(2);
});

it("sees what another process wrote, and refuses to write past it", async () => {
  const { store, url } = await openStore();
  await write(store, issue(1), started("First"));
  await write((await openStore(url)).store, issue(1), renames(1));

  for (const events of [renames(1), []]) {
    await expect(store.append(itemStream, issue(1), { version: 2, events, at, actor: LOOP })).rejects.toThrow(
      Conflict,
    );
  }
  expect(await store.load(itemStream, issue(1))).toMatchObject({ version: 3, state: { title: "Title 1" } });
});

it("forgets a stream that another process deleted, even once it is as long again", async () => {
  const { store, url } = await openStore();
  const { store: other } = await openStore(url);
  await write(store, issue(1), [...started("Old"), finished()]);
  await other.deleteItem(issue(1));
  await write(other, issue(1), [...started("New"), finished("closed")]);

  await expect(
    store.append(itemStream, issue(1), { version: 3, events: renames(1), at, actor: LOOP }),
  ).rejects.toThrow(Conflict);
  expect((await store.load(itemStream, issue(1))).state).toMatchObject({
    title: "New",
    life: { ending: "closed" },
  });
});

it("loads any version, from the checkpoint before it if that is of this format", async () => {
  const { store, url } = await openStore();
  await write(store, issue(1), renames(2 * CHECKPOINT_EVERY + 5));
  const { store: cold } = await openStore(url);
  const evolve = vi.fn(itemStream.evolve);
  async function load(version) {
    evolve.mockClear();
    const { state } = await cold.load({ ...itemStream, evolve }, issue(1), version);
    return [state.title, evolve.mock.calls.length];
  }

  expect(await load()).toEqual(["Title 405", 5]);
  expect(await load()).toEqual(["Title 405", 0]);
  expect(await load(203)).toEqual(["Title 203", 3]);
  expect(await load(0)).toEqual(["", 0]);
  await store.prisma.checkpoint.updateMany({ data: { format: 0 } });
  expect(await load(203)).toEqual(["Title 203", 203]);
});

it("refuses to read an event from a newer version", async () => {
  const { store } = await openStore();
  const data = {
    cursor: 1,
    stream: issue(1),
    version: 1,
    type: "item.idle",
    schema: 9,
    at,
    actor: "{}",
    payload: '{"type":"item.idle"}',
  };
  await store.prisma.event.create({ data });
  await expect(store.load(itemStream, issue(1))).rejects.toThrow(/newer Checkweigh/);
});

it("is append-only in the database itself", async () => {
  const { store } = await openStore();
  await write(store, issue(1), started());
  for (const sql of ["UPDATE events SET type = 'x'", "DELETE FROM events", "TRUNCATE events"]) {
    await expect(store.prisma.$executeRawUnsafe(sql)).rejects.toThrow(/append-only/);
  }
  expect(await store.history(issue(1))).toHaveLength(2);
});
