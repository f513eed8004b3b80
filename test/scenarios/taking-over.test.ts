import { expect, it } from "vitest";
import { pushTo } from "./world/reviewing";
import { createWorld, REPO } from "./world/world";

const ADMIN = { kind: "person", name: "maintainer", role: "admin" } as const;
const RED = { tests: ["test ! -e model.txt"] };
const SPENT = { end: { usage: { usd: 2, tokens: 10, estimated: false } } };

/** `reply` ends each run, after it has written `model.txt`. */
async function waiting(policy: object, reply?: unknown) {
  const world = await createWorld({
    policy,
    agent({ role, write }) {
      if (role !== "implement") return undefined;
      write("model.txt", "model\n");
      return reply;
    },
  });
  const issue = await world.file();
  await world.settle();
  return { world, issue };
}

it.each([
  ["the failure limit", "limit", { ...RED, limits: { failures: 1 } }, undefined],
  ["runs without progress", "limit", { ...RED, limits: { runsWithoutProgress: 1 } }, undefined],
  ["a paused runner", "runner", {}, { end: { status: "loginFailed", message: "Log in." } }],
  ["a question", "question", {}, { question: "Which colour?" }],
  ["the day's budget", "budget", { ...RED, budget: { run: { usd: 2 }, day: { usd: 3 } } }, SPENT],
  ["its own budget", "approval", { ...RED, budget: { run: { usd: 2 }, issue: { usd: 3 } } }, SPENT],
])("pop takes an issue that is stuck on %s, with its edits", async (_, reason, policy, reply) => {
  const { world, issue } = await waiting(policy, reply);
  expect((await world.state(issue)).wait).toMatchObject({ reason });
  const runs = world.turns.length;

  const { edits, feedback } = await world.operations.pop(ADMIN, REPO, issue);
  expect(Buffer.from(edits.patch, "base64").toString()).toContain("+model");
  expect(feedback.join().includes("Which colour?")).toBe(reason === "question");
  await world.settle();
  expect((await world.state(issue)).wait).toMatchObject({ reason: "person" });
  expect((await world.inbox()).filter((entry) => entry.issue === issue)).toEqual([]);

  await pushTo(world, issue, { "mine.txt": "mine\n" });
  await world.operations.land(ADMIN, REPO, issue);
  await world.settle();
  expect(await world.state(issue)).toMatchObject({ stage: "landed" });
  expect(world.turns).toHaveLength(runs);
});

it("pop leaves an issue whose work waits for approval, and says to stop it first", async () => {
  const { world, issue } = await waiting({ risk: { push: "medium" } });
  expect(await world.operations.pop(ADMIN, REPO, issue)).toMatchObject({
    message: expect.stringContaining(`checkweigh stop ${issue}`),
  });
  expect(await world.inbox()).toMatchObject([{ kind: "approval", issue }]);
});
