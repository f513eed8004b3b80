import { expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { promptsOf, pullOf, review, transitionsOf, waitOf } from "./world/reviewing";
import { statusesOn } from "./world/talking";
import { createWorld, REPO } from "./world/world";

const LOW = { risk: { merge: "low" } };

async function worked(options, prepare = () => undefined, fields = {}) {
  const world = await createWorld(options);
  prepare(world.sim);
  const issue = await world.file(fields);
  await world.settle();
  return { world, issue, outcome: async () => (await world.state(issue)).outcome };
}

it("makes the branch with its first push, so that CI never runs again on the default branch's head", async () => {
  const pushes = [];
  const { world } = await worked({}, (sim) =>
    sim.onExchange(
      ({ route, body }) => /git push|updateRefs/.test(route) && body.updates && pushes.push(...body.updates),
    ),
  );
  expect(pushes).toMatchObject([{ ref: "refs/heads/agent001/1", before: "0".repeat(40) }]);
  expect((await world.steps(1)).flatMap(({ plan }) => plan.commands.map(({ kind }) => kind))).not.toContain(
    "git.createBranch",
  );
});

it("says at once that a rule bars its account, and offers the merge to a person where it may bypass", async () => {
  const { world, issue, outcome } = await worked({ policy: LOW, rules: { onlyUpdatedBy: ["maintainer"] } });
  expect(await world.inbox()).toMatchObject([
    { kind: "stuck", summary: expect.stringContaining("bypass list") },
  ]);

  world.sim.setRules(REPO, { onlyUpdatedBy: [world.sim.app().login] });
  world.restart();
  await world.answer(issue, "retry");
  expect(await world.inbox()).toMatchObject([{ kind: "approval", risk: "high" }]);
  await world.answer(issue, "approve");
  expect(await outcome()).toBe("merged");
});

it("says at once that the only writer cannot review what their own token opened", async () => {
  const options = { auth: "token", rules: { requiredReviews: 1 } };
  const alone = await worked(options, (sim) => sim.addUser("reader", "read"));
  expect((await statusesOn(alone.world, 2))[0].body).toContain("nobody can approve their own pull request");
  const { world, issue } = await worked(options, (sim) => sim.addUser("colleague", "write"));
  expect([await world.inbox(), (await waitOf(world, issue)).reason]).toEqual([[], "review"]);
});

it.each([
  [{ title: "Fix the red build" }, 2],
  [{ title: "Pin the compiler", labels: ["route:unblocker", "route:ready"] }, 2],
  [{ title: "Fix a typo" }, 1],
])("on a red base, %j gets %i runs", async (fields, runs) => {
  const { world, issue, outcome } = await worked(
    { policy: LOW },
    (sim) => {
      const isMended = (sha) => sim.readFile(REPO, "issue-1.txt", sha)?.includes("run 2");
      sim.setCi(({ sha }) => [{ name: "ci", conclusion: isMended(sha) ? "success" : "failure" }]);
      sim.commit(REPO, { files: { "broken.txt": "x\n" } });
    },
    fields,
  );
  expect([promptsOf(world, issue).length, await outcome()]).toEqual([runs, runs === 2 ? "merged" : null]);
});

it("passes over the cancelled twin that a shared concurrency group leaves", async () => {
  const { world, issue } = await worked({});
  const twin = world.sim.queueWorkflow(REPO, { branch: "agent001/1", workflow: "CI" });
  world.sim.finishWorkflow(REPO, twin, { ci: "cancelled" });
  await world.answer(issue, "approve");
  expect((await world.state(issue)).outcome).toBe("merged");
  expect(await transitionsOf(world, issue)).not.toContain("rerunChecks");
});

it("reads nothing of the maintainer's unsubmitted review, and keeps a thread's answer out of it", async () => {
  const { world, issue } = await worked({
    auth: "token",
    agent: (turn) => usualAgent(turn) ?? { replies: [{ thread: 1, text: "Renamed." }] },
  });
  const on = (body) => [{ path: "issue-1.txt", line: 1, body }];
  await world.rest("POST", "/pulls/2/reviews", { comments: on("A private thought.") });
  await review(world, issue, world.sim.addUser("colleague", "write"), "COMMENT", {
    comments: on("Rename it."),
  });
  await world.settle();

  expect(promptsOf(world, issue).at(-1)).toMatch(/Rename it\./);
  expect(promptsOf(world, issue).join()).not.toContain("private thought");
  expect(await world.comments(2)).toContainEqual(expect.stringMatching(/`issue-1\.txt`[^]*Renamed\./));
  expect((await world.state(issue)).hold).toBeNull();
});

it("merges where only REST starts the working out of mergeability", async () => {
  const { outcome } = await worked({ policy: LOW }, (sim) => sim.setLazyMergeability(true));
  expect(await outcome()).toBe("merged");
});

it("goes on without the board where the token may not read projects, and says so", async () => {
  const { world, issue, outcome } = await worked(
    { policy: { ...LOW, project: { number: 1 } }, auth: "token" },
    (sim) => sim.limitToken(sim.token, ["projects"]),
  );
  expect(await outcome()).toBe("merged");
  expect((await world.steps(issue)).flatMap(({ plan }) => plan.notes)).toContainEqual(
    expect.stringContaining("has no projects"),
  );
});

it("still asks people to review where a team may not be asked", async () => {
  const { world, issue } = await worked({ policy: { reviewers: ["acme/core", "colleague"] } }, (sim) =>
    sim.addUser("colleague", "write"),
  );
  expect((await pullOf(world, issue)).requested_reviewers).toMatchObject([{ login: "colleague" }]);
});
