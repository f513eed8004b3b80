import { issueId, MINUTE, SECOND } from "@checkweigh/domain";
import { findTroubles, Unavailable, withAlarm } from "@checkweigh/engine";
import { expect, it } from "vitest";
import { createWorld, REPO, type World } from "./world/world";

const failing = (status: number) => ({ effect: { status, message: "No." }, times: Infinity });
const stuck = (issue: number | null, cause: RegExp) => ({
  kind: "stuck",
  issue,
  summary: expect.stringMatching(cause),
});
const banner = async ({ engine }: World) =>
  (await findTroubles(engine, { isLocked: false, badSignatureAt: null })).filter(
    ({ about }) => about !== "worker",
  );

/** Lets two minutes pass, with a poll and a look at each of these issues every half minute. */
async function keepTrying(world: World, ...issues: number[]) {
  for (let tries = 0; tries < 5; tries += 1) {
    await world.loop.sweep(REPO);
    await Promise.all(issues.map((issue) => world.driver.drive(issueId(REPO, issue))));
    world.skip(30 * SECOND);
  }
}

it.each([502, 422])("tells of a poll that keeps getting %i, until it works again", async (status) => {
  const world = await createWorld();
  const outage = world.sim.inject({ path: "/repos/*/*/issues/comments", ...failing(status) });
  await world.loop.sweep(REPO);
  expect(await world.inbox()).toEqual([]);

  await keepTrying(world);
  expect(await world.inbox()).toMatchObject([{ repo: REPO, ...stuck(null, /Polling.*issues\/comments/) }]);
  expect(await banner(world)).toMatchObject([{ about: "poll", advice: expect.stringContaining("comments") }]);

  outage.remove();
  await world.loop.sweep(REPO);
  expect([await world.inbox(), await banner(world)]).toEqual([[], []]);
});

it("keeps an item's deadline and its entry while the errors take turns", async () => {
  const world = await createWorld();
  const issue = await world.file();
  const repo = world.engine.forge.repo(REPO);
  const { addLabel } = repo;
  let tries = 0;
  repo.addLabel = () => Promise.reject(++tries % 2 ? new Unavailable("Bad gateway.") : new Error("A bug."));
  await keepTrying(world, issue);
  const entries = await world.inbox();
  expect(entries).toMatchObject([stuck(issue, /Bad gateway|A bug/)]);
  expect((await world.state(issue)).agent).toBeNull();
  await keepTrying(world, issue);
  expect(await world.inbox()).toMatchObject([{ id: entries[0].id }]);

  repo.addLabel = addLabel;
  await keepTrying(world, issue);
  expect((await world.inbox()).filter(({ kind }) => kind === "stuck")).toEqual([]);
});

it("tells of an issue that cannot be read before it has begun, and does not list a crowd", async () => {
  const world = await createWorld();
  const issues = [];
  while (issues.length < 5) issues.push(await world.file());
  const refusal = world.sim.inject({ graphql: "IssueWithoutBranch", ...failing(403) });
  await keepTrying(world, issues[0]);
  expect(await world.inbox()).toMatchObject([stuck(issues[0], /GitHub refused/)]);
  await keepTrying(world, ...issues);
  const summaries = (await world.inbox()).map(({ summary }) => summary);
  expect(summaries).toHaveLength(3);
  expect(summaries.join()).toContain("fail too: 2");

  refusal.remove();
  for (const issue of issues) await world.loop.plan(issueId(REPO, issue));
  expect(await world.inbox()).toEqual([]);
});

it("makes one entry of an outage of GitHub", async () => {
  const world = await createWorld();
  const issues = [await world.file(), await world.file(), await world.file()];
  for (const issue of issues.slice(1)) await world.loop.plan(issueId(REPO, issue));
  world.sim.inject(failing(503));
  await keepTrying(world, ...issues);
  expect(await world.inbox()).toMatchObject([stuck(null, /503/)]);
});

it("tells of an item whose stream cannot be read", async () => {
  const world = await createWorld();
  const item = issueId(REPO, await world.file());
  const { store } = world;
  const load = (stream, id) =>
    id === item ? Promise.reject(new Error("Bad event.")) : store.load(stream, id);
  world.engine.store = { ...store, load };
  for (let tries = 0; tries < 2; tries += 1) {
    await expect(world.loop.plan(item)).rejects.toThrow("Bad event.");
    world.skip(2 * MINUTE);
  }
  expect(await world.inbox()).toMatchObject([stuck(1, /Bad event/)]);
  world.engine.store = store;
  await world.loop.plan(item);
  expect(await world.inbox()).toEqual([]);
});

it("tells of a worker's chore that keeps failing, and takes a retry", async () => {
  const world = await createWorld();
  const chore = withAlarm(world.engine, "tidy up", () => Promise.reject(new Error("Read-only.")));
  for (let tries = 0; tries < 2; tries += 1) {
    await expect(chore()).rejects.toThrow("Read-only.");
    world.skip(2 * MINUTE);
  }
  expect(await world.inbox()).toMatchObject([stuck(null, /cannot tidy up.*Read-only/)]);
  await world.answer(null, "retry");
  expect(await world.inbox()).toEqual([]);
});

it("wakes issues while the discussions cannot be polled", async () => {
  const world = await createWorld();
  await world.settle();
  const outage = world.sim.inject({ graphql: "UpdatedDiscussions", ...failing(502) });
  const issue = await world.file();
  await world.loop.sweep(REPO);
  const woken = [];
  await world.store.relay(async (ids) => void woken.push(...ids));
  expect(outage.hits).toBeGreaterThan(0);
  expect(woken).toContain(issueId(REPO, issue));
});
