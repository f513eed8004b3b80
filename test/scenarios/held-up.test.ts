import { issueId, MINUTE } from "@checkweigh/domain";
import { expect, it } from "vitest";
import { pullOf } from "./world/reviewing";
import { createWorld, REPO } from "./world/world";

it("plans a held-up merge again, and sends it only if it is still wanted", async () => {
  const world = await createWorld();
  const [stopped, wanted] = [await world.file(), await world.file()];
  await world.settle();
  const outage = world.sim.inject({
    path: "/repos/*/*/pulls/*/merge",
    effect: { status: 502 },
    times: Infinity,
  });
  await world.answer(stopped, "approve");
  await world.answer(wanted, "approve");

  await world.say(stopped, "/stop");
  outage.remove();
  world.skip(5 * MINUTE);
  await world.settle();

  expect((await pullOf(world, stopped)).state).toBe("open");
  expect((await world.trail(stopped)).slice(-2)).toEqual(["merge: superseded", "acceptCommand: verified"]);
  expect((await world.state(wanted)).outcome).toBe("merged");
});

it("keeps what a person adds to a description while our update of it is held up", async () => {
  const world = await createWorld({ policy: { review: { when: "always" } } });
  const issue = await world.file();
  const path = "/repos/*/*/pulls/2";
  const outage = world.sim.inject({ method: "PATCH", path, effect: { status: 502 }, times: Infinity });
  await world.driver.drive(issueId(REPO, issue));
  outage.remove();
  expect(outage.hits).toBeGreaterThan(0);
  await world.rest("PATCH", "/pulls/2", { body: `Mine.\n\n${(await pullOf(world, issue)).body}` });
  world.skip(2 * MINUTE);
  await world.settle();

  expect((await pullOf(world, issue)).body).toMatch(/^Mine\.\n\n<!-- checkweigh:begin[^]*over 3 runs/);
  expect(await world.trail(issue)).toContain("land: verified");
});

it("backs off from a write that keeps failing, and puts it in the inbox", async () => {
  const world = await createWorld();
  const issue = await world.file();
  const path = `/repos/*/*/issues/${issue}/labels`;
  const outage = world.sim.inject({ method: "POST", path, effect: { status: 502 }, times: Infinity });
  await world.driver.drive(issueId(REPO, issue));
  world.skip(2 * MINUTE);
  await world.driver.drive(issueId(REPO, issue));

  expect(outage.hits).toBe(2);
  expect(await world.inbox()).toMatchObject([{ kind: "stuck", summary: expect.stringContaining("502") }]);
  outage.remove();
  world.skip(2 * MINUTE);
  await world.settle();
  expect(await world.inbox()).toMatchObject([{ kind: "approval" }]);
});

it("goes on without a reply or a tidy that GitHub refuses", async () => {
  const world = await createWorld({ auth: "token" });
  const issue = await world.file({ labels: [] });
  for (const body of ["/stop", ...Array(2).fill("Twice.\n\n<!-- checkweigh:late -->")])
    await world.say(issue, body);
  const effect = { status: 403, message: "The issue is locked." };
  world.sim.inject({ method: "POST", path: "/repos/*/*/issues/*/comments", effect, times: Infinity });
  world.sim.inject({ graphql: "deleteIssueComment", effect, times: Infinity });
  await world.settle();

  expect((await world.trail(issue)).sort()).toEqual(["refuseCommand: failed", "tidy: failed"]);
  expect(await world.state(issue)).toMatchObject({ wait: null });
  await world.rest("POST", `/issues/${issue}/labels`, { labels: ["route:ready"] });
  await world.settle();
  expect(await world.inbox()).toMatchObject([{ kind: "approval" }]);
});

it("does not spend the quota on an issue that GitHub refuses to show", async () => {
  const world = await createWorld();
  const issue = await world.file();
  world.sim.inject({ graphql: "IssueWithoutBranch", effect: { status: 403, message: "No." } });
  expect(await world.loop.plan(issueId(REPO, issue))).toMatchObject({
    do: "wait",
    ms: expect.toSatisfy((ms) => ms > MINUTE),
  });
});

it("puts a write that keeps hitting an error of ours in the inbox", async () => {
  const world = await createWorld();
  const item = issueId(REPO, await world.file());
  world.engine.forge.repo(REPO).addLabel = () => Promise.reject(new Error("A bug."));
  await world.driver.drive(item);
  await world.driver.drive(item);
  world.skip(2 * MINUTE);
  await world.driver.drive(item);
  expect(await world.inbox()).toMatchObject([{ kind: "stuck", summary: expect.stringContaining("A bug.") }]);
});
