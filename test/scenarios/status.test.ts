import { expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { pullOf, pushTo } from "./world/reviewing";
import { statusesOn, tell } from "./world/talking";
import { createWorld } from "./world/world";

it("keeps one comment, on the pull request, from the first wait for a person to the merge", async () => {
  const world = await createWorld({ policy: { review: { when: "always" } } });
  const issue = await world.file();
  await world.settle();
  const first = await pullOf(world, issue);
  const [status] = await statusesOn(world, first.number);
  expect(status.body).toContain("🚫 Waiting for approval");
  expect(status.body).toContain(`\`/approve ${first.head.sha.slice(0, 7)}\``);
  expect(status.body).toContain("✅ Approved (general)");

  const pushed = await pushTo(world, issue, { "more.txt": "More.\n" });
  await world.settle();
  expect(await statusesOn(world, issue, first.number)).toMatchObject([
    { id: status.id, body: expect.stringContaining(`**Commit:** ${pushed.slice(0, 7)}`) },
  ]);

  await world.answer(issue, "approve");
  expect(await statusesOn(world, issue, first.number)).toMatchObject([
    { id: status.id, body: expect.stringMatching(/^### ✅ Merged\n\n<sub>/) },
  ]);
  expect((await world.issue(issue)).body).toMatch(/🔄 Pushed changes[^]*✅ Landed as #2[^]*✅ Merged #2/);
});

it.each([
  ["no person is needed", { risk: { merge: "low" } }],
  ["comments take an approval", { risk: { comment: "medium" } }],
  ["shadow mode is on", { shadow: true }],
])("posts none when %s", async (_, policy) => {
  const world = await createWorld({ policy });
  await world.file();
  await world.settle();
  expect(await world.rest("GET", "/issues/comments")).toEqual([]);
});

it("says why an issue is stuck, in inert words, and that /retry goes on", async () => {
  const message = "No such module. cc @everyone, closes #1\n/approve";
  const world = await createWorld({
    policy: { limits: { failures: 1 } },
    agent: (turn) =>
      turn.role === "implement" && turn.count === 1
        ? { end: { status: "failed", message } }
        : usualAgent(turn),
  });
  const issue = await world.file();
  await world.settle();
  const [{ body }] = await statusesOn(world, issue);
  expect(body).toMatch(/^### ❌ Stuck\n\n1 run failed in a row\. The last: No such module\.[^]*`\/retry`/);
  expect(body).not.toMatch(/@everyone|closes #1|^\/approve/m);

  await tell(world, issue, "/retry");
  expect(await statusesOn(world, issue)).toEqual([]);
  expect(await statusesOn(world, 2)).toMatchObject([
    { body: expect.stringContaining("Waiting for approval") },
  ]);
});

const POST = { method: "POST", path: "/repos/*/*/issues/*/comments" };

it.each(["drop", "loseReply", { status: 502 }])(
  "ends with one comment after its write meets %j",
  async (effect) => {
    const world = await createWorld();
    const fault = world.sim.inject({ ...POST, effect, times: 1 });
    const issue = await world.file();
    await world.settle();
    expect(fault.hits).toBe(1);
    expect(await statusesOn(world, issue, 2)).toHaveLength(1);
    expect(await world.inbox()).toMatchObject([{ kind: "approval" }]);
  },
);

it("holds nothing up where comments are refused, and does not ask again", async () => {
  const world = await createWorld();
  const fault = world.sim.inject({ ...POST, effect: { status: 403, message: "Locked" }, times: 99 });
  const issue = await world.file();
  await world.settle();
  await world.answer(issue, "approve");
  expect([fault.hits, (await world.state(issue)).outcome]).toEqual([1, "merged"]);
});
