import { expect, it } from "vitest";
import { promptsOf } from "./world/reviewing";
import { tell } from "./world/talking";
import { createWorld } from "./world/world";

const DAY = 86_400_000;
const schedules = [
  { title: "Prune dead code", cron: "@daily", body: "Remove what nothing calls.", labels: ["chore"] },
];

async function scheduled(policy = {}) {
  const world = await createWorld({ policy: { schedules, ...policy } });
  await world.settle();
  const pass = async (days) => (world.skip(days * DAY), await world.settle());
  const filed = async () =>
    (await world.rest("GET", "/issues?state=all&direction=asc")).filter(({ pull_request }) => !pull_request);
  return { world, pass, filed };
}

it("files and starts a chore once a slot, not while the last is open, and once for slots that were missed", async () => {
  const { world, pass, filed } = await scheduled();
  expect(await filed()).toEqual([]);
  await pass(1);
  world.restart();
  await pass(0);
  expect(await filed()).toMatchObject([
    {
      title: "Prune dead code",
      labels: expect.arrayContaining([expect.objectContaining({ name: "chore" })]),
    },
  ]);
  expect(promptsOf(world, 1)).toEqual([expect.stringContaining("Remove what nothing calls.")]);

  await pass(1);
  await world.answer(1, "approve");
  expect(await filed()).toMatchObject([{ state: "closed" }]);
  await pass(3);
  expect(await filed()).toMatchObject([{ state: "closed" }, { state: "open" }]);
});

it("files one issue when the reply to its write is lost", async () => {
  const { world, pass, filed } = await scheduled();
  const fault = world.sim.inject({
    method: "POST",
    path: "/repos/*/*/issues",
    effect: "loseReply",
    times: 1,
  });
  await pass(1);
  expect([fault.hits, (await filed()).length, promptsOf(world, 1).length]).toEqual([1, 1, 1]);
});

it("files through the gate: nothing in shadow mode, and only once approved where the policy asks", async () => {
  const shadowed = await scheduled({ shadow: true });
  await shadowed.pass(1);
  expect(await shadowed.filed()).toEqual([]);

  const { world, pass, filed } = await scheduled({ risk: { createIssue: "medium" } });
  await pass(1);
  await pass(1);
  expect([await filed(), await world.inbox()]).toMatchObject([[], [{ kind: "approval", issue: null }]]);
  await world.answer(null, "reject");
  await pass(1);
  await world.answer(null, "approve");
  expect(await filed()).toHaveLength(1);
});

it("starts on a listed bot's ready label, and says once why another's starts nothing", async () => {
  const world = await createWorld({ policy: { readyBots: ["github-actions"] } });
  const [listed, other] = ["github-actions[bot]", "triager[bot]"].map((login) =>
    world.sim.addUser(login, "write"),
  );
  const [started, ignored] = [await world.file({}, listed), await world.file({}, other)];
  await world.settle();
  await tell(world, ignored, "Hm.");

  expect([promptsOf(world, started).length, promptsOf(world, ignored).length]).toEqual([1, 0]);
  expect(await world.comments(ignored)).toEqual([
    expect.stringMatching(/`triager\[bot\]`.*`readyBots`/),
    "Hm.",
  ]);
});

it("tells the inbox when an open issue that nobody works on keeps its chore from being filed", async () => {
  const { world, pass } = await scheduled();
  await pass(1);
  await world.rest("PATCH", "/pulls/2", { state: "closed" });
  await pass(0);
  await pass(1);
  expect(await world.inbox()).toMatchObject([
    { kind: "stuck", summary: expect.stringContaining("nobody is working on #1") },
  ]);
});
