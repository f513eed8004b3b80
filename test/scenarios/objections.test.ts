import { issueId, MINUTE } from "@checkweigh/domain";
import { describe, expect, it } from "vitest";
import { endCheck, pastSecondOf, pullOf, pushTo, review, transitionsOf, waitOf } from "./world/reviewing";
import { createWorld, REPO } from "./world/world";

const admin = { kind: "person", name: "maintainer", role: "admin" };
const isOnMain = (world, issue) => world.sim.readFile(REPO, `issue-${issue}.txt`) !== null;

async function label(world, number, name = "do-not-merge") {
  await pastSecondOf();
  await world.rest("POST", `/issues/${number}/labels`, { labels: [name] });
}
async function unlabel(world, number, name = "do-not-merge") {
  await pastSecondOf();
  await world.rest("DELETE", `/issues/${number}/labels/${name}`);
}
async function say(world, number, text) {
  await pastSecondOf();
  await world.say(number, text);
}

/** An issue whose merge would be automatic, and whose one check has yet to end. */
async function awaitingCheck(policy = {}, rules = undefined) {
  const world = await createWorld({
    rules,
    policy: { risk: { merge: "low" }, ...policy },
    ci: ({ branch, readFile }) => [{ name: "ci", pending: branch.startsWith("agent") && !readFile("quick") }],
  });
  const issue = await world.file();
  await world.settle();
  const { number: pull, head } = await pullOf(world, issue);
  async function pass() {
    await endCheck(world, head.sha, "ci", "success");
    await world.settle();
  }
  return { world, issue, pull, pass };
}

async function sendTrain(world) {
  await world.operations.sendTrain(admin, REPO);
  await world.settle();
}

describe("the hold label", () => {
  it.each([
    ["pull", "Do-Not-Merge", {}],
    ["issue", "wip", { labels: { hold: "WIP" } }],
  ])("on the %s stops the merge until it is removed", async (where, name, policy) => {
    const { world, pass, ...numbers } = await awaitingCheck(policy);
    await label(world, numbers[where], name);
    await pass();
    expect(await waitOf(world, numbers.issue)).toMatchObject({
      reason: "label",
      summary: expect.stringContaining(`#${numbers[where]} has the label`),
    });

    await unlabel(world, numbers[where], name);
    await world.settle();
    expect(isOnMain(world, numbers.issue)).toBe(true);
  });

  it("lets the agent work, and asks nobody to approve a merge that it would stop", async () => {
    const world = await createWorld();
    const issue = await world.file({ labels: ["route:ready", "do-not-merge"] });
    await world.settle();
    expect(await world.state(issue)).toMatchObject({ stage: "landed", wait: { reason: "label" } });
    expect(await world.inbox()).toEqual([]);
  });

  it("stops an approved merge that a 502 held up", async () => {
    const world = await createWorld();
    const issue = await world.file();
    await world.settle();
    const outage = world.sim.inject({
      path: "/repos/*/*/pulls/*/merge",
      effect: { status: 502 },
      times: Infinity,
    });
    await world.operations.answer(admin, { id: (await world.inbox())[0].id, verb: "approve" });
    await world.driver.drive(issueId(REPO, issue));
    expect(outage.hits).toBe(1);

    await label(world, (await pullOf(world, issue)).number);
    outage.remove();
    world.skip(MINUTE);
    await world.settle();
    expect([isOnMain(world, issue), (await waitOf(world, issue)).reason]).toEqual([false, "label"]);
  });

  it("keeps an issue off a train that is about to merge, and the others go on", async () => {
    const world = await createWorld({ policy: { delivery: "train" } });
    const [held, wanted] = [await world.file(), await world.file()];
    await world.settle();
    await sendTrain(world);
    await label(world, (await pullOf(world, held)).number);
    await world.answer(null, "approve");
    expect([isOnMain(world, held), isOnMain(world, wanted)]).toEqual([false, false]);

    await world.answer(null, "approve");
    expect([isOnMain(world, held), isOnMain(world, wanted)]).toEqual([false, true]);
  });
});

it("an issue that is stopped aboard a train no longer reads as bundled", async () => {
  const world = await createWorld({ policy: { delivery: "train" } });
  const [stopped] = [await world.file(), await world.file()];
  await world.settle();
  await sendTrain(world);
  await say(world, stopped, "/stop");
  await world.settle();
  expect(await world.state(stopped)).toMatchObject({ stage: "landed", wait: { reason: "parked" } });
});

it("does not blame a base that merely moved for an approval that a comment made stale", async () => {
  const world = await createWorld();
  const issue = await world.file();
  await world.settle();
  world.sim.commit(REPO, { files: { "other.txt": "other\n" } });
  await say(world, (await pullOf(world, issue)).number, "One more thing.");
  await expect(world.answer(issue, "approve")).rejects.toThrow(
    /is stale: its risk or its reasons have changed/,
  );
});

it("the human-only label on the pull request ends the work, as it does on the issue", async () => {
  const { world, issue, pull, pass } = await awaitingCheck();
  await label(world, pull, "route:human-only");
  await pass();
  expect([isOnMain(world, issue), (await world.state(issue)).outcome]).toEqual([false, "abandoned"]);
});

describe("a writer's comment", () => {
  it("turns an automatic merge into an approval that quotes it", async () => {
    const { world, issue, pull, pass } = await awaitingCheck();
    await say(world, pull, "Do not merge this before Monday.");
    await pass();
    expect(await world.inbox()).toMatchObject([{ kind: "approval", risk: "high" }]);
    expect(JSON.stringify((await world.state(issue)).step.plan.reasons)).toContain("before Monday");

    await world.answer(issue, "approve");
    expect(isOnMain(world, issue)).toBe(true);
  });

  it.each([
    ["their approval", ({ world, issue, reviewer }) => review(world, issue, reviewer, "APPROVE")],
    [
      "a new commit",
      ({ world, issue }) => pastSecondOf().then(() => pushTo(world, issue, { quick: "yes\n" })),
    ],
  ])("is settled by %s", async (_, settle) => {
    const { world, issue, pull, pass } = await awaitingCheck();
    const reviewer = world.sim.addUser("reviewer", "write");
    await pastSecondOf();
    await world.say(pull, "Is this safe?", reviewer);
    await pass();
    expect(isOnMain(world, issue)).toBe(false);

    await settle({ world, issue, reviewer });
    await world.settle();
    expect(isOnMain(world, issue)).toBe(true);
  });

  it("outlasts an update from the base", async () => {
    const { world, issue, pull, pass } = await awaitingCheck({}, { requiredChecks: ["ci"], strict: true });
    await say(world, pull, "Not yet.");
    await pastSecondOf();
    world.sim.commit(REPO, { files: { quick: "yes\n" } });
    await pass();
    expect(await transitionsOf(world, issue)).toContain("updateBranch");
    expect(await world.inbox()).toMatchObject([{ kind: "approval", risk: "high" }]);
  });

  it("on a member is shown to the approver of its train", async () => {
    const { world, issue, pull, pass } = await awaitingCheck({ delivery: "train" });
    await say(world, pull, "Not yet.");
    await pass();
    await sendTrain(world);
    const [entry] = await world.inbox();
    expect(entry).toMatchObject({ kind: "approval", risk: "high", issue: null });
    const [{ step }] = (await world.store.steps({ item: entry.stream, limit: 1 })).rows;
    expect(step.plan.reasons.map(({ message }) => message)).toContain(
      `maintainer wrote on #${pull}: “Not yet.”`,
    );
    expect(isOnMain(world, issue)).toBe(false);
  });
});

describe.each(["pr", "train"])("with delivery %s, a queued merge is taken out by", (delivery) => {
  it.each([
    ["the hold label", (world, pull) => label(world, pull)],
    ["a writer's comment", (world, pull) => say(world, pull, "Wait!")],
  ])("%s on the issue's pull request", async (_, object) => {
    const { world, issue, pull, pass } = await awaitingCheck(
      { delivery },
      { mergeQueue: true, requiredChecks: ["ci"] },
    );
    world.sim.holdMergeQueue(REPO);
    await pass();
    if (delivery === "train") await sendTrain(world);
    expect(await world.store.unfinishedItems({ waitingFor: ["mergeQueue"] })).toHaveLength(1);

    await object(world, pull);
    await world.settle();
    world.sim.holdMergeQueue(REPO, false);
    await world.settle();
    expect(isOnMain(world, issue)).toBe(false);
  });
});
