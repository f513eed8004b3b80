import { issueId } from "@checkweigh/domain";
import { expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { createWorld, REPO } from "./world/world";

it("writes nothing in a dry run, in shadow mode or under a broken policy, and goes on once it is mended", async () => {
  const world = await createWorld({ policy: { shadow: true } });
  const setPolicy = async (text) => {
    world.sim.commit(REPO, { files: { ".checkweigh.yml": text } });
    await world.settle();
  };
  const issue = await world.file();
  expect(await world.operations.dryRun(issueId(REPO, issue))).toMatchObject({
    decision: { plan: { transition: "triage", risk: "safe" } },
    confidence: 0.5,
  });
  expect(await world.store.history(issueId(REPO, issue))).toEqual([]);

  await world.settle();
  await world.say(issue, "/retry");
  await world.settle();
  expect(await world.trail(issue)).toEqual(["triage: shadow", "acceptCommand: shadow"]);

  await setPolicy("tests: []\nshadw: true\n");
  expect(await world.inbox()).toMatchObject([
    { issue: null, summary: expect.stringMatching(/paused.*line 2.*shadow/s) },
  ]);
  expect(world.sim.calls.of(world.sim.app().login).writes).toBe(0);
  expect(world.turns).toEqual([]);

  await setPolicy("shadow: false\n");
  expect(await world.inbox()).toMatchObject([{ kind: "approval", issue }]);
});

it("mirrors the status to a project that a policy on one line names", async () => {
  const world = await createWorld({ files: { ".checkweigh.yml": "{ tests: [], project: { number: 1 } }" } });
  world.sim.createProject({ owner: "acme", fields: { Status: ["Ready", "In Progress", "In Review"] } });
  const issue = await world.file();
  await world.settle();

  const statuses = (await world.steps(issue)).flatMap(
    ({ verdict }) => verdict?.actual.issue.projectStatus ?? [],
  );
  expect(statuses.at(-1)).toBe("In review");
});

it("mirrors the status to a project, and assigns and asks whom the policy names", async () => {
  const world = await createWorld({
    policy: { project: { number: 1 }, assignees: ["maintainer", "stranger"], reviewers: ["reviewer"] },
    agent: (turn) =>
      turn.role === "implement" && turn.count === 1 ? { question: "Red?" } : usualAgent(turn),
  });
  world.sim.addUser("reviewer", "write");
  const Status = ["Ready", "In Progress", "In Review", "Blocked", "Done"];
  world.sim.createProject({ owner: "acme", fields: { Status } });
  const issue = await world.file();
  await world.settle();
  await world.answer(issue, "answer", "Yes.");
  expect(await world.pulls()).toMatchObject([{ requested_reviewers: [{ login: "reviewer" }] }]);
  await world.answer(issue, "approve");

  const steps = await world.steps(issue);
  const statuses = steps.flatMap(({ verdict }) => verdict.actual.issue.projectStatus ?? []);
  expect(statuses.filter((status, index) => status !== statuses[index - 1])).toEqual([
    "In progress",
    "Blocked",
    "In progress",
    "In review",
    "Done",
  ]);
  expect(steps.flatMap(({ verdict }) => verdict.diffs)).toMatchObject([
    { path: "issue.assignees", actual: ["maintainer"], weight: "nonCritical" },
  ]);
});

it("trips each breaker, and caps an issue's runs for life", async () => {
  const world = await createWorld({
    policy: { limits: { failures: 2, runsWithoutProgress: 2, iterations: 3, runs: 5 } },
    agent({ role, issue, count, write }) {
      if (role !== "implement") return undefined;
      if (issue === failing) return { end: { status: "failed", message: "It crashed." } };
      if (issue === endless) write("work.txt", `${count}\n`);
      return { finished: false, notes: `Note ${count}.` };
    },
  });
  const [failing, idle, endless] = [await world.file(), await world.file(), await world.file()];
  await world.settle();
  const entry = async (issue) => (await world.inbox()).find((one) => one.issue === issue);

  expect((await entry(failing)).summary).toBe("2 runs failed in a row. The last: It crashed.");
  expect((await entry(idle)).summary).toBe("2 runs in a row changed nothing and finished no todo.");
  expect(await entry(endless)).toMatchObject({ risk: "medium", summary: "Allow 3 more iterations" });
  expect(world.turns.findLast(({ issue }) => issue === endless).prompt).toContain("Note 2.");

  world.restart();
  await world.answer(idle, "retry");
  await world.answer(idle, "approve");
  await world.answer(idle, "retry");
  expect(world.turns.filter(({ issue }) => issue === idle)).toHaveLength(5);
  expect(await entry(idle)).toMatchObject({ risk: "medium", summary: "Allow 5 more runs" });
  await world.say(idle, "/reset");
  await world.settle();
  expect(await world.trail(idle)).toContain("reset: verified");
  expect((await entry(idle)).summary).toBe("Allow 5 more runs");
});
