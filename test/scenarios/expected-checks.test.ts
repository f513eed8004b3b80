import { describe, expect, it } from "vitest";
import { pullOf, pushTo, review, waitOf } from "./world/reviewing";
import { createWorld, REPO } from "./world/world";

const MINUTE = 60_000;
const AUTOMATIC = { risk: { merge: "low" } };
const lintOnly = () => [{ name: "lint" }];

const report = (world, sha, context) => world.rest("POST", `/statuses/${sha}`, { context, state: "success" });
const headOf = async (world, issue) => (await pullOf(world, issue)).head.sha;
const reasonsOf = async (world, issue) =>
  (await world.steps(issue)).findLast(({ plan }) => plan.transition === "merge").plan.reasons;

/** A person's merged pull request, which got these statuses besides the repository's CI. */
async function mergedEarlier(world, ...statuses) {
  const sha = world.sim.commit(REPO, { branch: "earlier", files: { "earlier.txt": "Earlier\n" } });
  const { number } = await world.rest("POST", "/pulls", { title: "Earlier", head: "earlier", base: "main" });
  for (const context of statuses) await report(world, sha, context);
  await world.sim.idle();
  return (await world.rest("PUT", `/pulls/${number}/merge`, { merge_method: "squash" })).sha;
}

async function after(world, minutes) {
  world.skip(minutes * MINUTE);
  await world.settle();
}

describe("a check that pull requests usually get", () => {
  it("is awaited by name, and then is a High finding that no rule or GitHub approval lowers", async () => {
    const rules = [{ when: { approvedOnGitHub: true }, merge: "safe" }];
    const world = await createWorld({
      ci: lintOnly,
      rules: { requiredChecks: ["lint"] },
      policy: { risk: { merge: "low", rules }, merge: { countGitHubApproval: true } },
    });
    await mergedEarlier(world, "test");
    const [late, never] = [await world.file(), await world.file()];
    await world.settle();
    await after(world, 2);
    for (const issue of [late, never])
      expect(await waitOf(world, issue)).toMatchObject({
        summary: "Expected checks have not reported: test.",
      });

    await report(world, await headOf(world, late), "test");
    await review(world, never, world.sim.addUser("reviewer", "write"), "APPROVE");
    await world.settle();
    await after(world, 11);

    expect((await world.state(late)).outcome).toBe("merged");
    expect(await reasonsOf(world, late)).toContainEqual(
      expect.objectContaining({ message: "Checks passed: lint, test." }),
    );
    expect(await world.inbox()).toMatchObject([{ kind: "approval", issue: never, risk: "high" }]);
    expect(await reasonsOf(world, never)).toContainEqual({
      code: "missingChecks",
      risk: "high",
      message: "Expected checks have not reported: test. That is not a pass.",
    });
  });

  it("is learnt from the pull request's own earlier head", async () => {
    const world = await createWorld({ ci: lintOnly });
    const issue = await world.file();
    await world.settle();
    await report(world, await headOf(world, issue), "test");
    await pushTo(world, issue, { "more.txt": "More\n" });
    await world.settle();

    expect(await waitOf(world, issue)).toMatchObject({ summary: "Expected checks have not reported: test." });
  });
});

it("does not wait for a job that only ever runs on the default branch", async () => {
  const world = await createWorld({ ci: lintOnly, policy: AUTOMATIC });
  await report(world, await mergedEarlier(world), "deploy");
  const issue = await world.file();
  await world.settle();

  expect((await world.state(issue)).outcome).toBe("merged");
});

it("waits for a queued workflow run, though not for an app's idle suite, and a poll sees it end", async () => {
  const world = await createWorld({ ci: () => [], files: { Jenkinsfile: "" }, policy: AUTOMATIC });
  const issues = [await world.file(), await world.file()];
  await world.settle();
  const runs = [];
  for (const issue of issues) {
    const { ref, sha } = (await pullOf(world, issue)).head;
    await world.rest("POST", "/check-suites", { head_sha: sha });
    runs.push(world.sim.queueWorkflow(REPO, { branch: ref, workflow: "Tests" }));
    await report(world, sha, "lint");
  }
  await world.settle();
  await after(world, 30);
  for (const issue of issues)
    expect(await waitOf(world, issue)).toMatchObject({ summary: "Checks are queued: Tests." });

  world.sim.finishWorkflow(REPO, runs[0], { test: "success" });
  await world.rest("POST", `/actions/runs/${runs[1]}/cancel`);
  await world.settle();

  expect((await world.state(issues[0])).outcome).toBe("merged");
  expect(await world.inbox()).toMatchObject([{ kind: "approval", issue: issues[1], risk: "high" }]);
  expect(JSON.stringify(await reasonsOf(world, issues[1]))).toMatch(/have not reported: .*Tests/);
});

describe("a train", () => {
  const policy = { ...AUTOMATIC, delivery: "train" };
  const send = async (world) => {
    await world.operations.sendTrain({ kind: "person", name: "maintainer", role: "admin" }, REPO);
    await world.settle();
  };
  const planOf = async (world) =>
    (await world.store.steps({ item: `train:${REPO}:1`, limit: 1 })).rows[0].step.plan;

  it("owes the checks that a member never got", async () => {
    const world = await createWorld({ ci: lintOnly, policy });
    const issue = await world.file();
    await world.settle();
    await report(world, await headOf(world, issue), "test");
    await pushTo(world, issue, { "more.txt": "More\n" });
    await world.settle();
    await after(world, 11);
    expect((await waitOf(world, issue)).summary).toBe(
      "Waiting for the next train. Expected checks have not reported: test. That is not a pass.",
    );

    await send(world);
    await after(world, 11);

    expect(await world.inbox()).toMatchObject([{ kind: "approval", issue: null, risk: "high" }]);
    expect((await planOf(world)).reasons).toContainEqual(expect.objectContaining({ code: "missingChecks" }));
  });

  it("blames nobody on the word of a trial that lacks a check, until a person accepts it", async () => {
    const world = await createWorld({
      agents: 1,
      policy,
      ci: ({ branch, readFile }) => {
        if (!branch.startsWith("train/")) return [{ name: "lint" }, { name: "test" }];
        return readFile("issue-2.txt")
          ? [{ name: "lint" }, { name: "test", conclusion: "failure" }]
          : lintOnly();
      },
    });
    const issues = [await world.file(), await world.file()];
    for (const issue of issues) await world.driver.drive(`issue:${REPO}:${issue}`);
    await world.settle();
    await send(world);
    await after(world, 11);

    expect(await planOf(world)).toMatchObject({
      transition: "acceptTrial",
      risk: "high",
      reasons: [{ message: "Expected checks have not reported: test. That is not a pass." }],
    });
    expect((await waitOf(world, issues[1])).summary).toBe("Aboard train 1.");

    await world.answer(null, "approve");
    expect((await waitOf(world, issues[1])).summary).toMatch(/^Ejected from train 1/);
  });
});
