import { issueId } from "@checkweigh/domain";
import { expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { openDiscussion, post } from "./world/discussions";
import { createWorld, REPO } from "./world/world";

it("starts, stops a run, retries on the same pull request, pivots and resets", async () => {
  const world = await createWorld({
    agents: 1,
    async agent(turn) {
      if (turn.role !== "implement" || turn.count > 1) return usualAgent(turn);
      await world.say(turn.issue, "/stop");
      await world.driver.wakeDuringRun(issueId(REPO, turn.issue));
    },
  });
  const issue = await world.file({ title: "🎉🎉", labels: [] });
  const order = async (text) => {
    const { id } = await world.say(issue, text);
    await world.settle();
    return () => world.rest("GET", `/issues/comments/${id}/reactions`);
  };
  const states = async () => (await world.pulls()).map(({ state }) => state).sort();

  const reactions = await order("/LFG\r\n");
  expect(await reactions()).toHaveLength(1);
  const stopped = await world.state(issue);
  expect(stopped).toMatchObject({ agent: null, failures: 0, wait: { reason: "parked" } });
  expect(stopped.runs.at(-1).report.failure.cause).toBe("cancelled");

  await order("/retry");
  expect((await world.state(issue)).stage).toBe("landed");

  await order("/pivot use the existing parser");
  expect(world.turns.at(-1).prompt).toContain("use the existing parser");
  expect(await states()).toEqual(["open"]);

  await world.answer(issue, "reject");
  await world.operations.answer(
    { kind: "person", name: "maintainer", role: "admin" },
    { id: issueId(REPO, issue), verb: "abandon" },
  );
  await order("/lfg");
  expect(await states()).toEqual(["open"]);

  await order("/reset");
  expect(await world.inbox()).toMatchObject([
    { risk: "high", summary: "Throw the work away and start again" },
  ]);
  await world.answer(issue, "approve");
  expect(await states()).toEqual(["closed", "open"]);
  expect(await world.branches()).toEqual(["agent001/1", "main"]);
  expect((await world.trail(issue)).filter((step) => /diverged|failed/.test(step))).toEqual([]);
});

it("answers /research and files issues for /plan, for writers only", async () => {
  const world = await createWorld({
    agent: ({ role, read }) =>
      role === "research" ? { answer: read("README.md") } : { issues: [{ title: "One" }, { title: "Two" }] },
  });
  const { id, number } = await openDiscussion(world, "/research what is this?");
  const latest = async () =>
    (await world.engine.forge.repo(REPO).readDiscussion(number)).discussion.comments.at(-1).body;
  await world.settle();
  expect(await latest()).toContain("# Shop");

  const outsider = world.sim.addUser("outsider", "read");
  await post(world, id, "/plan", outsider);
  await world.settle();
  expect(await latest()).toContain("it takes write access");

  await post(world, id, "/plan");
  await world.settle();
  expect(await latest()).toContain("- #2\n- #3");
  expect(await world.issue(3)).toMatchObject({ title: "Two", labels: [] });
  expect(world.turns.map(({ role }) => role)).toEqual(["research", "plan"]);
});
