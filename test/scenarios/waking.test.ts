import { issueId } from "@checkweigh/domain";
import { expect, it, vi } from "vitest";
import { usualAgent } from "./world/agent";
import { createWorld, REPO } from "./world/world";

async function woken({ store }) {
  const ids = [];
  await store.relay(async (some) => void ids.push(...some));
  return ids;
}

async function isWokenByWebhook(world, number) {
  await woken(world);
  await world.operations.notice(REPO, [{ kind: "issue", number, labels: ["route:ready"] }]);
  return (await woken(world)).includes(issueId(REPO, number));
}

it("does not wake an item that is sending its writes, and it still sees what a person did meanwhile", async () => {
  const world = await createWorld();
  const issue = await world.file();
  const id = issueId(REPO, issue);
  const { step } = await world.loop.plan(id);

  await world.rest("PATCH", `/issues/${issue}`, { state: "closed" });
  expect(await isWokenByWebhook(world, issue)).toBe(false);
  expect(await world.loop.execute(id, step)).toMatchObject({ do: "verify" });
  expect(await isWokenByWebhook(world, issue)).toBe(true);

  await world.driver.drive(id);
  expect([(await world.state(issue)).outcome, world.turns]).toEqual(["closed", []]);
});

it("wakes an item whose writes are held up", async () => {
  const world = await createWorld();
  const issue = await world.file();
  const { step } = await world.loop.plan(issueId(REPO, issue));
  await world.operations.order(
    { kind: "person", name: "maintainer", role: "operator" },
    { do: "pause", repo: REPO },
  );

  expect(await world.loop.execute(issueId(REPO, issue), step)).toMatchObject({ do: "wait" });
  expect(await isWokenByWebhook(world, issue)).toBe(true);
});

it("wakes an item during its runs, and while it waits for a person", async () => {
  const world = await createWorld();
  const duringRuns = [];
  world.agent = async (turn) => {
    duringRuns.push(await isWokenByWebhook(world, turn.issue));
    return usualAgent(turn);
  };
  const issue = await world.file();
  await world.settle();

  expect(duringRuns).toEqual([true, true]);
  expect(await isWokenByWebhook(world, issue)).toBe(true);
});

it("queues the items that lose a race for an agent, and wakes them for one each", async () => {
  const world = await createWorld({ agents: 3 });
  const ids = [await world.file(), await world.file(), await world.file()].map((one) => issueId(REPO, one));
  const planAll = (some) => Promise.all(some.map((id) => world.loop.plan(id)));
  const offer = vi.spyOn(world.store, "offerAgent").mockResolvedValue("agent001");
  const first = await planAll(ids);
  offer.mockRestore();

  expect(first.map((next) => next.do).sort()).toEqual(["execute", "wait", "wait"]);
  const losers = ids.filter((_, index) => first[index].do === "wait");
  expect((await woken(world)).sort()).toEqual(losers);
  for (const id of losers) expect(await planAll([id])).toMatchObject([{ do: "execute" }]);
  expect(new Set((await world.store.agents()).map(({ item }) => item?.id))).toEqual(new Set(ids));
});
