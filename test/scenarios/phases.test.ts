import { expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { createWorld, REPO } from "./world/world";

it("takes a three-phase issue, with a question on the way, to a closed parent", async () => {
  const phases = [
    { title: "Model", todos: ["Add the table"] },
    { title: "Docs", after: [] },
    { title: "Screen", after: [1, 2] },
  ];
  const world = await createWorld({
    policy: { proposal: { when: "never" }, risk: { merge: "low" } },
    agent(turn) {
      if (turn.role === "triage") return { size: "large", phases };
      return turn.issue === 2 && turn.count === 1 ? { question: "Which database?" } : usualAgent(turn);
    },
  });
  const parent = await world.file({ body: "A big thing." });
  await world.settle();

  expect(await world.inbox()).toMatchObject([{ kind: "question", issue: 2, summary: "Which database?" }]);
  expect((await world.state(3)).outcome).toBe("merged");
  expect((await world.state(4)).wait.summary).toBe("Blocked by #2.");
  expect((await world.issue(2)).title).toBe("[Phase 1]: Model");
  expect((await world.issue(parent)).state).toBe("open");

  await world.say(2, "Postgres, please.");
  await world.settle();

  expect(world.turns.findLast(({ issue }) => issue === 2).prompt).toContain("Postgres, please.");
  expect((await world.issue(2)).body).toContain("- [x] Add the table");
  expect(await world.issue(parent)).toMatchObject({ state: "closed", state_reason: "completed", labels: [] });
  for (const issue of [1, 2, 3, 4]) {
    expect((await world.trail(issue)).filter((step) => !step.endsWith(": verified"))).toEqual([]);
  }
  for (const issue of [2, 3, 4]) expect(world.sim.readFile(REPO, `issue-${issue}.txt`)).not.toBeNull();
  expect(await world.inbox()).toEqual([]);
});

it("stops the phases of an issue that an operator stops", async () => {
  const world = await createWorld({
    policy: { proposal: { when: "never" } },
    agent: (turn) =>
      turn.role === "triage"
        ? { size: "large", phases: [{ title: "Model" }, { title: "Docs" }] }
        : usualAgent(turn),
  });
  const parent = await world.file();
  await world.settle();
  expect(await world.inbox()).toMatchObject([{ kind: "approval", issue: 2 }]);

  const admin = { kind: "person", name: "maintainer", role: "admin" } as const;
  await world.operations.answer(admin, { id: `issue:${REPO}:${parent}`, verb: "stop" });
  await world.settle();
  for (const issue of [parent, 2, 3]) expect((await world.state(issue)).wait.reason).toBe("parked");
  expect(await world.inbox()).toEqual([]);
});

it("closes a phase that a late write doubled, though its parent is stopped", async () => {
  const world = await createWorld({
    auth: "token",
    policy: { proposal: { when: "never" } },
    agent: (turn) =>
      turn.role === "triage"
        ? { size: "large", phases: [{ title: "Model" }, { title: "Screen" }] }
        : usualAgent(turn),
  });
  const parent = await world.file();
  // Once the phases have started, the parent can no longer be stopped.
  const { verify } = world.loop;
  world.loop.verify = async (...args) => {
    if ((await world.state(parent)).step.plan.transition === "filePhases") await world.say(parent, "/stop");
    return verify(...args);
  };
  await world.settle();
  expect((await world.state(parent)).parked).not.toBeNull();

  const { title, body } = await world.issue(2);
  const copy = await world.rest("POST", "/issues", { title, body });
  await world.rest("POST", `/issues/${parent}/sub_issues`, { sub_issue_id: copy.id });
  await world.driver.drive(`issue:${REPO}:${parent}`);

  expect(await world.issue(copy.number)).toMatchObject({ state: "closed", state_reason: "not_planned" });
  expect((await world.issue(2)).state).toBe("open");
});

it("reports a ring of blockers, and starts an issue once its blocker closes", async () => {
  const world = await createWorld();
  const [first, second] = [await world.file(), await world.file()];
  const block = async (issue, by) =>
    world.rest("POST", `/issues/${issue}/dependencies/blocked_by`, { issue_id: (await world.issue(by)).id });
  await block(first, second);
  await block(second, first);
  await world.settle();

  expect((await world.inbox()).map(({ summary }) => summary).sort()).toEqual([
    "These issues block each other: #1 → #2 → #1.",
    "These issues block each other: #2 → #1 → #2.",
  ]);
  expect(world.turns).toEqual([]);

  await world.rest("PATCH", `/issues/${second}`, { state: "closed" });
  await world.settle();
  expect(await world.inbox()).toMatchObject([{ kind: "approval", issue: first }]);
});
