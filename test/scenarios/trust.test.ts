import { issueId } from "@checkweigh/domain";
import { expect, it } from "vitest";
import { createShop, land, TESTED, UNTESTED, writing } from "./world/proving";
import { pullOf, pushTo, review } from "./world/reviewing";
import { tell } from "./world/talking";
import { createWorld, REPO, type World } from "./world/world";

const SMALL_DOCS = "Only docs, up to 20 lines";
const NOTHING = { approved: 0, sentBack: 0, reverted: 0, unseen: 0, unseenReverted: 0 };

/** Its first change is one line of docs. Asked again, it changes code too. */
function docsAgent({ role, issue, count, write }) {
  if (role === "implement") write(count === 1 ? `docs/${issue}.txt` : `${issue}.js`, `Run ${count}.\n`);
}

async function offer(world: World, count: number): Promise<number[]> {
  const issues = [];
  while (issues.length < count) issues.push(await world.file());
  await world.settle();
  return issues;
}

async function recordOf(world: World, kind = SMALL_DOCS) {
  return (await world.operations.trustRecord(REPO)).find(({ name }) => name === kind);
}

async function fatesOf(world: World, issues: number[]) {
  const offers = await world.store.offers(REPO);
  return issues.map((issue) =>
    offers.flatMap(({ item, fate }) => (item === issueId(REPO, issue) ? [fate] : [])).join(),
  );
}

async function setPolicy(world: World, text: string) {
  await world.sim.commit(REPO, { branch: "main", files: { ".checkweigh.yml": text } });
  await world.settle();
}

it("counts each pull request once, as it was first offered, and again after a rebuild", async () => {
  const world = await createWorld({ agent: docsAgent });
  const issues = await offer(world, 8);
  const [approved, rejected, fixed, edited, updated, editedAndMerged, closed] = issues;
  const onPull = async (issue, method, path, body = {}) =>
    world.rest(method, `/pulls/${(await pullOf(world, issue)).number}${path}`, body);
  expect(await world.operations.trustRecord(REPO)).toEqual([]);

  await world.answer(approved, "approve");
  await world.answer(rejected, "reject", "Change the code too.");
  await tell(world, fixed, "/fix Change the code too.");
  await pushTo(world, edited, { "mine.js": "mine\n" });
  await onPull(updated, "PUT", "/update-branch");
  await pushTo(world, editedAndMerged, { "last.js": "mine\n" });
  await onPull(editedAndMerged, "PUT", "/merge");
  await onPull(closed, "PATCH", "", { state: "closed" });
  await world.settle();
  for (const issue of [rejected, fixed, edited, updated]) await world.answer(issue, "approve");

  const fates = ["approved", "sentBack", "sentBack", "sentBack", "approved", "sentBack", "sentBack", ""];
  expect(await fatesOf(world, issues)).toEqual(fates);
  const record = await world.operations.trustRecord(REPO);
  expect(await recordOf(world)).toMatchObject({ ...NOTHING, approved: 2, sentBack: 5 });
  expect((await recordOf(world)).bound).toBeCloseTo(0.9466, 4);
  await world.store.prisma.item.updateMany({ data: { offers: null } });
  await world.store.rebuild();
  expect(await world.operations.trustRecord(REPO)).toEqual(record);
});

it("counts what reviewers say on GitHub before any merge is planned", async () => {
  const world = await createWorld({ agent: docsAgent, rules: { requiredReviews: 1 } });
  const reviewer = world.sim.addUser("reviewer", "write");
  const issues = await offer(world, 2);
  await review(world, issues[1], reviewer, "REQUEST_CHANGES");
  await world.settle();
  for (const issue of issues) await review(world, issue, reviewer, "APPROVE");
  await world.settle();
  for (const { issue } of await world.inbox()) await world.answer(issue, "approve");
  expect(await recordOf(world)).toMatchObject({ ...NOTHING, approved: 1, sentBack: 1 });
});

it("takes its own update of a branch for nobody's edit", async () => {
  const world = await createWorld({ agent: docsAgent, rules: { requiredChecks: ["ci"], strict: true } });
  const issues = await offer(world, 2);
  for (const issue of issues) await world.answer(issue, "approve");
  expect(await world.trail(issues[1])).toContain("updateBranch: verified");
  expect(await fatesOf(world, issues)).toEqual(["approved", "approved"]);
});

it("suggests a rule with its what-if until a person commits it, and shows its merges apart", async () => {
  const world = await createWorld({ agent: docsAgent });
  const [rejected, ...approved] = await offer(world, 4);
  for (const issue of approved) await world.answer(issue, "approve");
  await world.answer(rejected, "reject");
  // Four decisions earn a rule only under a far laxer threshold than the product's.
  const suggested = () => world.operations.suggestedRules(REPO, 0.95);
  expect(await world.operations.suggestedRules(REPO)).toEqual([]);

  const [rule, ...others] = await suggested();
  expect([rule.name, rule.replayed, others]).toEqual([SMALL_DOCS, 4, []]);
  expect(rule.changed).toContainEqual(expect.objectContaining({ issue: rejected, fate: "sentBack" }));
  const { changed } = await world.operations.whatIf(rule.yaml, {});
  expect(
    changed
      .filter(({ wouldBe }) => wouldBe.effect === "runs")
      .map(({ item }) => item)
      .sort(),
  ).toEqual(rule.changed.map(({ issue }) => issueId(REPO, issue)).sort());

  await setPolicy(world, 'risk: { rules: [{ merge: high, when: { anyPath: ["docs"] } }] }');
  expect(await suggested()).toEqual([]);
  await setPolicy(world, rule.yaml);
  expect(await suggested()).toEqual([]);
  const before = await recordOf(world);
  await offer(world, 1);
  expect(await recordOf(world)).toEqual({ ...before, unseen: 1 });
});

it("asks about the merges that are drawn, whatever is pushed to them, and says why", async () => {
  const policy = { risk: { rules: [{ merge: "low", askOneIn: 2, when: { maxLines: 20 } }] } };
  const world = await createWorld({ agent: docsAgent, policy });
  const issues = await offer(world, 5);
  const asked = (await world.inbox()).map(({ issue }) => issue);
  expect(asked.length).toBeGreaterThan(0);
  expect(asked.length).toBeLessThan(issues.length);
  expect(await fatesOf(world, issues)).toEqual(
    issues.map((issue) => (asked.includes(issue) ? "" : "unseen")),
  );

  for (const text of ["one\n", "two\n"]) {
    for (const issue of asked) await pushTo(world, issue, { [`more-${issue}.txt`]: text });
    await world.settle();
  }
  for (const issue of asked) {
    const { plan, status } = (await world.state(issue)).step;
    expect([status, plan.risk, plan.offered.traits.lines]).toEqual(["awaiting", "high", 2]);
    expect(plan.reasons.find(({ code }) => code === "spotCheck").message).toContain("one merge in 2");
  }
  expect((await world.operations.whatIf(JSON.stringify(policy), {})).changed).toEqual([]);
});

it("counts a revert against the pull request that it undid, and the next one by itself", async () => {
  const world = await createWorld({
    agent: docsAgent,
    ci: ({ branch, readFile }) => [
      { name: "ci", conclusion: branch === "main" && readFile("docs/1.txt") ? "failure" : "success" },
    ],
  });
  const [issue] = await offer(world, 1);
  await world.answer(issue, "approve");
  expect(await fatesOf(world, [issue])).toEqual(["approved"]);
  await world.answer(null, "approve");
  await world.answer(issue, "approve");
  expect(await recordOf(world)).toMatchObject({ ...NOTHING, reverted: 1, bound: 1 });
  expect(await recordOf(world, "Any change")).toMatchObject({ ...NOTHING, approved: 1, reverted: 1 });
});

it("adds a proof that ends after the offer, leaves the hash alone, and suggests a rule that names it", async () => {
  const world = await createShop();
  const decide = async (files, verb) => {
    world.agent = writing(files);
    const issue = await land(world);
    const { plan } = (await world.state(issue)).step;
    expect(plan.offered.traits.proof).toBeNull();
    await world.prove();
    expect((await world.state(issue)).step.plan.hash).toBe(plan.hash);
    await world.answer(issue, verb);
  };
  await decide(UNTESTED, "reject");
  await decide(TESTED, "approve");

  const tested = "Proven with no untested line, up to 20 lines";
  expect(await recordOf(world, "Unproven")).toMatchObject({ ...NOTHING, sentBack: 1 });
  expect(await recordOf(world, tested)).toMatchObject({ ...NOTHING, approved: 1 });
  expect(await world.operations.suggestedRules(REPO, 0.999)).toMatchObject([
    { name: tested, yaml: expect.stringContaining("maxUntestedLines: 0"), changed: [{ fate: "approved" }] },
  ]);
});
