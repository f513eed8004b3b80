import { MINUTE } from "@checkweigh/domain";
import { describe, expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { promptsOf, pullOf, transitionsOf, waitOf } from "./world/reviewing";
import { createWorld, REPO } from "./world/world";

const admin = { kind: "person", name: "maintainer", role: "admin" };
const LOW = { risk: { merge: "low" } };
const changesOnce = (turn) => (turn.count === 1 ? usualAgent(turn) : undefined);

/** `test` passes everywhere, and pull requests get `other` too. */
async function beside(other, { policy, ...options } = {}) {
  const world = await createWorld({
    ci: (job) => [{ name: "test" }, ...(job.branch === "main" ? [] : [other(job)])],
    policy: { ...LOW, ...policy },
    ...options,
  });
  const issue = await world.file();
  await world.settle();
  return { world, issue };
}

const reasonsOf = async (world, issue) =>
  (await world.steps(issue)).flatMap(({ plan }) => plan.reasons.map(({ message }) => message));

describe("no run and no approval is spent on", () => {
  const ignoring = { policy: { checks: { ignore: ["Codecov/*"] } } };
  it.each([
    [
      "an ignored check that fails",
      () => ({ name: "codecov/patch", conclusion: "failure" }),
      ignoring,
      "Ignored by the policy: codecov/patch.",
    ],
    [
      "an ignored check that never ends",
      () => ({ name: "codecov/patch", pending: true }),
      ignoring,
      "Ignored by the policy: codecov/patch.",
    ],
    [
      "a job that may fail",
      () => ({ name: "nightly", conclusion: "failure", continueOnError: true }),
      {},
      "Neutral: nightly.",
    ],
    [
      "a cancelled job that passes when it is run again",
      ({ attempt }) => ({ name: "e2e", conclusion: attempt === 1 ? "cancelled" : "success" }),
      {},
      "e2e",
    ],
  ])("%s", async (_, other, options, said) => {
    const { world, issue } = await beside(other, options);
    expect((await world.state(issue)).outcome).toBe("merged");
    expect(promptsOf(world, issue)).toHaveLength(1);
    expect(await reasonsOf(world, issue)).toContainEqual(
      expect.stringMatching(new RegExp(`^Checks passed: .*${said}`)),
    );
  });
});

it("does not ignore a check that a rule requires", async () => {
  const { world, issue } = await beside(() => ({ name: "e2e", pending: true }), {
    policy: { checks: { ignore: "e2e" } },
    rules: { requiredChecks: ["e2e"] },
  });
  expect(await waitOf(world, issue)).toMatchObject({ summary: "Checks are running." });
});

it("still expects the usual checks beside an ignored one that is red", async () => {
  const { world } = await beside(() => ({ name: "e2e" }), { policy: { checks: { ignore: "coverage" } } });
  world.sim.setCi(() => [{ name: "test" }, { name: "coverage", conclusion: "failure" }]);
  const second = await world.file();
  await world.settle();
  expect(await waitOf(world, second)).toMatchObject({ summary: "Expected checks have not reported: e2e." });
});

describe("a High approval, which names the check, gets past an optional one that", () => {
  it.each([
    ["is cancelled twice", { conclusion: "cancelled" }, 11, "Cancelled: other.", 1],
    ["never ends", { pending: true }, 121, "Still running: other.", 1],
    ["an agent finds nothing to change for", { conclusion: "failure" }, 0, "Failed: other.", 2],
  ])("%s", async (_, result, minutes, said, runs) => {
    const { world, issue } = await beside(() => ({ name: "other", ...result }), { agent: changesOnce });
    world.skip(minutes * MINUTE);
    await world.settle();
    expect(await world.inbox()).toMatchObject([
      { kind: "approval", risk: "high", summary: expect.stringContaining(said) },
    ]);
    expect(promptsOf(world, issue)).toHaveLength(runs);

    await world.answer(issue, "approve");
    expect((await world.state(issue)).outcome).toBe("merged");
  });

  it("is red on the base too, where the rules name another", async () => {
    const ci = () => [{ name: "test" }, { name: "coverage", conclusion: "failure" }];
    const { world, issue } = await beside(null, { ci, rules: { requiredChecks: ["test"] } });
    expect(await world.inbox()).toMatchObject([
      { risk: "high", summary: expect.stringContaining("Failed: coverage.") },
    ]);
    expect(promptsOf(world, issue)).toHaveLength(1);
  });

  it("is red for a train as it was for its member, and blames nobody", async () => {
    const { world, issue } = await beside(() => ({ name: "coverage", conclusion: "failure" }), {
      agent: changesOnce,
      policy: { delivery: "train" },
    });
    await world.operations.sendTrain(admin, REPO);
    await world.settle();
    expect(await world.inbox()).toMatchObject([
      { issue: null, summary: expect.stringContaining("Failed: coverage.") },
    ]);
    await world.answer(null, "approve");
    expect((await world.state(issue)).outcome).toBe("merged");
  });
});

it("names a required status to a person when it says the same after one try, and tries once more when told to", async () => {
  const world = await createWorld({ rules: { requiredChecks: ["title-lint"] } });
  const issue = await world.file();
  async function failOnHead() {
    await world.settle();
    const status = { context: "title-lint", state: "failure", description: "The title has no type." };
    await world.rest("POST", `/statuses/${(await pullOf(world, issue)).head.sha}`, status);
    await world.settle();
  }
  await failOnHead();
  await failOnHead();
  expect(await world.inbox()).toMatchObject([
    { kind: "stuck", summary: expect.stringMatching(/still fails: title-lint\..* The title has no type\.$/) },
  ]);
  expect(promptsOf(world, issue)).toHaveLength(2);

  await world.answer(issue, "retry");
  expect(promptsOf(world, issue)).toHaveLength(3);
  expect(await transitionsOf(world, issue)).not.toContain("merge");
});
