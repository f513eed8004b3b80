import { issueId, rollbackOf } from "@checkweigh/domain";
import { expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { createWorld, REPO } from "./world/world";

const asks = ({ role }) => (role === "implement" ? { question: "Which one?" } : undefined);
const dropLabel = (world, issue) =>
  world.sim.inject({ method: "POST", path: `/repos/*/*/issues/${issue}/labels`, effect: "drop" });

it("has five ways out of a hold", async () => {
  const world = await createWorld({ agents: 1, agent: asks, policy: { assignees: ["maintainer"] } });
  for (const issue of [1, 2, 3, 4, 5]) dropLabel(world, issue);
  const [verified, retried, accepted, undone, abandoned] = [
    await world.file(),
    await world.file(),
    await world.file(),
    await world.file(),
    await world.file(),
  ];
  await world.settle();
  expect((await world.inbox()).map(({ kind }) => kind)).toEqual(Array(5).fill("diverged"));
  const since = async (issue) => (await world.trail(issue)).slice(2);

  await world.answer(verified, "verifyAgain");
  expect((await world.state(verified)).hold).not.toBeNull();
  expect(await world.comments(verified)).toHaveLength(1);
  expect((await world.inbox()).find(({ issue }) => issue === verified).summary).toMatch(
    /was verified again, and still differs: issue.labels/,
  );
  await world.rest("POST", `/issues/${verified}/labels`, { labels: ["agent001"] });
  await world.answer(verified, "verifyAgain");
  expect(await since(verified)).toContain("assign: verified");
  expect(await world.store.fieldRecords("2000-01-01T00:00:00Z")).toMatchObject([
    { field: "issue.labels", held: 5, clearedOnReverify: 0 },
  ]);
  expect((await world.store.steps({ statuses: ["mended"], limit: 5 })).rows).toMatchObject([
    { number: verified, transition: "assign" },
  ]);

  await world.answer(retried, "retry");
  expect(await since(retried)).toEqual([
    "assign: diverged",
    "notice: verified",
    "assign: verified",
    "implement: verified",
    "ask: verified",
  ]);

  await world.answer(accepted, "accept");
  expect((await since(accepted)).slice(2)).toEqual(["implement: verified", "ask: verified"]);

  await world.answer(undone, "rollback");
  const { hold, step } = await world.state(undone);
  expect(rollbackOf(hold.step, hold.step.verdict.actual).commands).toEqual(step.plan.commands);
  expect(hold.step.plan.undo.commands).toContainEqual(expect.objectContaining({ label: "agent001" }));
  expect(step.plan.commands).not.toContainEqual(expect.objectContaining({ label: "agent001" }));
  expect((await world.issue(undone)).assignees).toHaveLength(1);
  await expect(world.answer(undone, "approve", "", "operator")).rejects.toThrow("approver role");
  await world.answer(undone, "approve", "", "approver");
  expect((await world.steps(undone)).at(-1)).toMatchObject({
    status: "verified",
    plan: { transition: "rollback", risk: "high" },
  });
  expect((await world.issue(undone)).assignees).toEqual([]);
  expect((await world.state(undone)).parked.summary).toMatch(/was rolled back/);

  await world.answer(abandoned, "abandon", "Not needed.");
  expect((await world.store.history(issueId(REPO, abandoned))).map(({ event }) => event)).toContainEqual(
    expect.objectContaining({ type: "item.finished", reason: "Not needed." }),
  );
  expect(await world.state(abandoned)).toMatchObject({ outcome: "abandoned", hold: null });
});

it("rolls back a push and its pull request, leaves out the write that was dropped, and ends a hold on a person's merge", async () => {
  // With a note to show, the step that pushes also writes the body.
  const agent = (turn) => usualAgent(turn) ?? (turn.role === "implement" ? { notes: "Noted." } : undefined);
  const world = await createWorld({ agent });
  const issue = await world.file({ body: "Mine." });
  const base = (await world.rest("GET", "/branches/main")).commit.sha;
  world.sim.inject({ method: "PATCH", path: "/repos/*/*/issues/1", effect: "drop" });
  await world.settle();
  await world.answer(issue, "rollback");
  const { hold, step } = await world.state(issue);
  expect(hold.step.plan.undo.lasting).toEqual([expect.stringMatching(/^In the body of #1/)]);
  expect(step.plan.notes).toEqual([]);

  await world.answer(issue, "approve");
  expect((await world.trail(issue)).at(-1)).toBe("rollback: verified");
  expect((await world.rest("GET", "/branches/agent001/1")).commit.sha).toBe(base);
  expect(await world.pulls()).toMatchObject([{ state: "closed" }]);

  await world.answer(issue, "retry");
  expect((await world.state(issue)).stage).toBe("landed");
  expect(world.turns.filter(({ role }) => role === "implement")).toHaveLength(1);

  world.sim.inject({ path: "/repos/*/*/pulls/*/merge", effect: "drop" });
  await world.answer(issue, "approve");
  expect(await world.inbox()).toMatchObject([{ kind: "diverged" }]);
  await world.rest("PUT", `/pulls/${(await world.state(issue)).work.delivery.pull}/merge`, {});
  await world.settle();
  expect([(await world.state(issue)).outcome, await world.inbox()]).toEqual(["merged", []]);
});

it("says of a write that happened that a rollback cannot undo it", async () => {
  const world = await createWorld();
  const issue = await world.file({ body: "Mine." });
  const isForReview = ({ body }) => body.labels.includes("route:review");
  world.sim.inject({ method: "POST", path: "/repos/*/*/issues/1/labels", when: isForReview, effect: "drop" });
  await world.settle();
  await world.answer(issue, "rollback");
  expect((await world.state(issue)).step.plan.notes).toContainEqual(
    expect.stringMatching(/^Cannot be undone: In the body of #1/),
  );
});

it("counts a write that was only slow to show as a flake, and as predicted", async () => {
  const world = await createWorld({ agent: asks });
  const issue = await world.file();
  world.sim.inject({
    method: "POST",
    path: "/repos/*/*/issues/1/labels",
    before() {
      const stale = world.sim.inject({ path: /graphql/, effect: "stale", times: 1000 });
      world.sim.inject({ method: "POST", path: "/repos/*/*/issues/1/comments", before: stale.remove });
    },
  });
  await world.settle();
  await world.answer(issue, "verifyAgain");

  expect(await world.store.fieldRecords("2000-01-01T00:00:00Z")).toContainEqual(
    expect.objectContaining({ field: "issue.labels", held: 1, clearedOnReverify: 1 }),
  );
  expect(await world.store.transitionRecord(REPO, "assign")).toEqual({ asPredicted: 1, total: 1 });
});

it("does not hold for lag or for a person's change, and tidies a doubled write", async () => {
  const world = await createWorld({ agent: asks, env: { CHECKWEIGH_LAG_SECONDS: "12" } });
  const [lagging, overtaken] = [await world.file(), await world.file()];
  let stale;
  world.sim.inject({
    method: "POST",
    path: `/repos/*/*/issues/${lagging}/comments`,
    before() {
      const isOurs = ({ body }) => body?.variables?.number === lagging;
      stale = world.sim.inject({ path: /graphql/, when: isOurs, effect: "stale", times: 3 });
    },
  });
  world.sim.inject({
    method: "POST",
    path: `/repos/*/*/issues/${overtaken}/labels`,
    after: ({ body }) => world.rest("DELETE", `/issues/${overtaken}/labels/${body.labels[0]}`),
  });
  await world.settle();

  expect(stale.hits).toBe(3);
  expect((await world.trail(lagging)).at(-1)).toBe("ask: verified");
  expect((await world.trail(overtaken)).slice(2, 4)).toEqual(["assign: overtaken", "repairLabels: verified"]);

  const [question] = await world.rest("GET", `/issues/${lagging}/comments`);
  await world.engine.forge.repo(REPO).comment(lagging, question.body);
  await world.store.wake([{ id: issueId(REPO, lagging) }]);
  await world.settle();
  expect(await world.rest("GET", `/issues/${lagging}/comments`)).toMatchObject([{ id: question.id }]);

  world.agent = usualAgent;
  await world.answer(lagging, "answer", "The red one.");
  expect(world.turns.at(-1).prompt).toContain("The red one.");
  expect((await world.state(lagging)).stage).toBe("landed");
});
