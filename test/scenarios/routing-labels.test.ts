import { expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { pullOf, review, waitOf } from "./world/reviewing";
import { statusesOn, tell } from "./world/talking";
import { createWorld, REPO } from "./world/world";

const RELEASE = "release/1.x";

async function withRelease(options = {}) {
  const world = await createWorld(options);
  world.sim.commit(REPO, {
    branch: RELEASE,
    files: { "old.txt": "Old.\n", ".checkweigh.yml": "risk: { merge: safe }\n" },
  });
  world.sim.commit(REPO, { files: { "new.txt": "New.\n" } });
  const label = (issue, name, token) =>
    world.rest("POST", `/issues/${issue}/labels`, { labels: [name] }, token);
  return { world, label };
}

it("merges a backport into its release branch, under that branch's rules and the default branch's policy, and closes its issue", async () => {
  const { world } = await withRelease({
    policy: {
      risk: { rules: [{ merge: "low", when: { maxLines: 9 } }] },
      delivery: "train",
      setup: ['[ -f new.txt ] || [ -z "$KEY" ]'],
    },
    rules: { branch: RELEASE, requiredReviews: 1, mergeMethods: ["merge"] },
    agent: (turn) => (turn.read("old.txt"), usualAgent(turn)),
  });
  await world.store.setSecret(REPO, "KEY", "12345678");
  const issue = await world.file({ labels: [`Base: ${RELEASE}`, "route:ready"] });
  await world.settle();
  expect(await waitOf(world, issue)).toMatchObject({ reason: "review" });
  await review(world, issue, world.sim.token, "APPROVE");
  await world.settle();
  expect(await world.inbox()).toMatchObject([{ risk: "high", summary: `Merge #2 into ${RELEASE}` }]);
  await world.answer(issue, "approve");

  const files = (branch) =>
    ["issue-1.txt", "new.txt"].map((path) => world.sim.readFile(REPO, path, branch) !== null);
  expect([files(RELEASE), files("main")]).toEqual([
    [true, false],
    [false, true],
  ]);
  expect((await world.rest("GET", `/commits/${encodeURIComponent(RELEASE)}`)).parents).toHaveLength(2);
  expect(await world.issue(issue)).toMatchObject({ state: "closed", state_reason: "completed" });
});

it("merges a backport unasked by a rule that names its base, and gives its phases the label", async () => {
  const phases = [{ title: "One" }, { title: "Two" }];
  const { world } = await withRelease({
    policy: {
      risk: { rules: [{ merge: "low", when: { base: ["release/*"] } }] },
      proposal: { when: "never" },
    },
    agent: (turn) => (turn.role === "triage" ? { size: "large", phases } : usualAgent(turn)),
  });
  await world.file({ labels: [`base:${RELEASE}`, "route:ready"] });
  await world.settle();
  expect((await world.pulls()).map(({ base, merged_at }) => [base.ref, merged_at !== null])).toEqual([
    [RELEASE, true],
    [RELEASE, true],
  ]);
});

it("runs no agent while the labels leave doubt, and says why on the issue", async () => {
  const { world, label } = await withRelease();
  const issues = [];
  for (const labels of [["base:nowhere"], [`base:${RELEASE}`, "base:main"], ["runner:nobody"], []])
    issues.push(await world.file({ labels: [...labels, "route:ready"] }));
  await label(issues[3], `base:${RELEASE}`, world.sim.addUser("helper", "triage"));
  await world.settle();

  const reasons = [
    "no branch named “nowhere”",
    "Remove one",
    "no runner named nobody",
    "only from someone with write access",
  ];
  for (const [index, issue] of issues.entries())
    expect((await statusesOn(world, issue))[0].body).toContain(reasons[index]);
  expect(world.turns).toEqual([]);
});

it("stops when the base label changes after the work began, and starts again from there on /reset", async () => {
  const { world, label } = await withRelease({ policy: { risk: { closePull: "low", deleteBranch: "low" } } });
  const issue = await world.file();
  await world.settle();
  await label(issue, `base:${RELEASE}`);
  await world.settle();
  expect(await world.inbox()).toMatchObject([
    { kind: "stuck", summary: expect.stringContaining("began on main") },
  ]);
  await tell(world, issue, "/reset");
  expect(await pullOf(world, issue)).toMatchObject({ base: { ref: RELEASE }, changed_files: 1 });
});

it("gives every run to the runner that a writer's label names", async () => {
  const world = await createWorld({
    env: { CHECKWEIGH_RUNNERS: JSON.stringify({ quick: { kind: "command", command: "true" } }) },
  });
  await world.file({ labels: ["runner:Quick", "route:ready"] });
  await world.settle();
  expect(world.turns.map(({ runner }) => runner)).toEqual(["quick", "quick"]);
});
