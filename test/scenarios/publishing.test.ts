import { expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { createWorld, REPO } from "./world/world";

it("uses trunk, names branches by number, adopts a lost reply and keeps an edit", async () => {
  const world = await createWorld({ defaultBranch: "trunk", agents: 1 });
  const [emoji, script] = [
    await world.file({ title: "🎉", body: "Mine.\r\n" }),
    await world.file({ title: "修正" }),
  ];
  const edited = "Mine, *edited* meanwhile.  \r\n";
  world.sim.inject({ method: "POST", path: "/repos/*/*/pulls", effect: "loseReply" });
  const race = world.sim.inject({
    method: "PATCH",
    path: `/repos/*/*/issues/${emoji}`,
    login: world.sim.app().login,
    before: () => world.rest("PATCH", `/issues/${emoji}`, { body: edited }),
  });
  await world.settle();

  expect(await world.branches()).toEqual(["agent001/1", "agent001/2", "trunk"]);
  expect(await world.pulls()).toMatchObject([{ base: { ref: "trunk" } }, { base: { ref: "trunk" } }]);
  for (const issue of [emoji, script]) {
    expect(await world.state(issue)).toMatchObject({ stage: "landed", failures: 0, hold: null });
  }

  await world.answer(emoji, "approve");
  const { body, state } = await world.issue(emoji);
  expect([race.hits, state, body.slice(0, edited.length)]).toEqual([1, "closed", edited]);
  expect(world.sim.readFile(REPO, "issue-1.txt", "trunk")).not.toBeNull();
});

it("waits when a fetch fails and then begins at the fresh tip; keeps work whose push fails", async () => {
  const world = await createWorld({
    agent(turn) {
      if (turn.role === "implement") turn.write("copy.txt", turn.read("fresh.txt"));
      return usualAgent(turn);
    },
  });
  const issue = await world.file();
  const outage = world.sim.inject({ git: "fetch", effect: { status: 503 }, times: 1000 });
  await world.driver.drive(`issue:${REPO}:${issue}`);
  expect(await world.state(issue)).toMatchObject({
    failures: 0,
    wait: { summary: expect.stringMatching(/could not begin.*(fetch|503)/is) },
  });

  outage.remove();
  world.sim.commit(REPO, { files: { "fresh.txt": "fresh\n" } });
  const refusal = world.sim.inject({ git: "push", effect: "drop", times: 1000 });
  await world.settle();
  const failed = (await world.steps(issue)).find(({ plan }) => plan.transition === "publish");
  expect(failed).toMatchObject({ status: "failed", failure: expect.stringMatching(/head is invalid/) });
  expect(await world.pulls()).toEqual([]);
  expect(await world.inbox()).toMatchObject([{ kind: "stuck", issue }]);

  refusal.remove();
  world.restart();
  await world.answer(issue, "retry");
  expect(world.sim.readFile(REPO, "copy.txt", "agent001/1")).toBe("fresh\n");
  expect(world.turns.filter(({ role }) => role === "implement")).toHaveLength(1);
});

it("goes on by itself when a run's worker dies", async () => {
  const world = await createWorld({ agents: 1, agent: () => new Promise(() => undefined) });
  const issue = await world.file();
  void world.driver.drive(`issue:${REPO}:${issue}`);
  await expect.poll(() => world.turns.length, { timeout: 60_000 }).toBe(1);

  world.agent = usualAgent;
  world.restart();
  await world.settle();
  const state = await world.state(issue);
  expect(state.runs[0].report.failure.cause).toBe("lost");
  expect(state).toMatchObject({ stage: "landed", agent: null, failures: 0 });
});
