import { issueId } from "@checkweigh/domain";
import { describe, expect, it } from "vitest";
import { makeEmptyBranch, pullOf, review, transitionsOf } from "./world/reviewing";
import { createWorld, REPO, type World, type WorldOptions } from "./world/world";

const admin = { kind: "person", name: "maintainer", role: "admin" };
const lines = (count) => Array.from({ length: count }, (_, index) => `line ${index}\n`).join("");
const appendsTo =
  (path) =>
  ({ role, read, write }) =>
    role === "implement" ? write(path, `${read(path)}ours\n`) : undefined;

const forcePush = (world, sha) => world.rest("PATCH", "/git/refs/heads/main", { sha, force: true });
const headOfMain = async (world) => (await world.rest("GET", "/git/ref/heads/main")).object.sha;

async function planAwaited(world: World) {
  const [entry] = await world.inbox();
  expect(entry.kind).toBe("approval");
  return (await world.store.step(entry.step)).step.plan;
}
const codesOf = ({ reasons }) => reasons.map(({ code }) => code);

/** An issue is done on top of a commit that should never have been pushed. */
async function builtOnLeak(options: WorldOptions = {}) {
  const world = await createWorld(options);
  const clean = await headOfMain(world);
  world.sim.commit(REPO, { files: { "customers.csv": "name,card\n" } });
  if (options.rules?.mergeQueue) world.sim.holdMergeQueue(REPO);
  const issue = await world.file();
  async function removeLeak() {
    // An admin lifts the rules for the push, since any rule forbids one.
    if (options.rules) world.sim.setRules(REPO, null);
    await forcePush(world, clean);
    if (options.rules) world.sim.setRules(REPO, options.rules);
  }
  return { world, issue, removeLeak };
}

describe("when a force-push removes a commit from the base", () => {
  it("the waiting approval is stale at once, and the next says what would come back", async () => {
    const { world, issue, removeLeak } = await builtOnLeak();
    await world.settle();
    await removeLeak();
    await expect(world.answer(issue, "approve")).rejects.toThrow(/stale: main has changed/);
    await world.settle();

    expect((await planAwaited(world)).reasons).toContainEqual({
      code: "removedCommits",
      risk: "high",
      message: expect.stringContaining("brings back 1 commit that a force-push removed from main"),
    });
    expect(world.sim.readFile(REPO, "customers.csv")).toBeNull();

    await world.say(issue, "/reset");
    await world.settle();
    await world.answer(issue, "approve");
    await world.answer(issue, "approve");
    expect((await world.state(issue)).outcome).toBe("merged");
    expect(world.sim.readFile(REPO, "customers.csv")).toBeNull();
  });

  it("neither a low risk nor an approval on GitHub brings it back unasked", async () => {
    const { world, issue, removeLeak } = await builtOnLeak({
      policy: { risk: { merge: "safe" }, merge: { countGitHubApproval: true } },
    });
    const agent = world.agent;
    world.agent = async (turn) => (turn.role === "implement" && (await removeLeak()), agent(turn));
    await world.settle();
    await review(world, issue, world.sim.addUser("reviewer", "write"), "APPROVE");
    await world.settle();

    expect(codesOf(await planAwaited(world))).toContain("removedCommits");
    expect(world.sim.readFile(REPO, "customers.csv")).toBeNull();
  });

  it("nor does starting the issue again on its branch", async () => {
    const { world, issue, removeLeak } = await builtOnLeak();
    await world.settle();
    await world.operations.answer(admin, { id: issueId(REPO, issue), verb: "abandon" });
    await removeLeak();
    await world.say(issue, "/lfg");
    await world.settle();
    expect(codesOf(await planAwaited(world))).toContain("removedCommits");
  });

  it("a queued pull request leaves the queue", async () => {
    const { world, issue, removeLeak } = await builtOnLeak({
      rules: { mergeQueue: true },
      policy: { risk: { merge: "low" } },
    });
    await world.settle();
    await removeLeak();
    await world.settle();
    world.sim.holdMergeQueue(REPO, false);
    await world.settle();

    expect((await transitionsOf(world, issue)).slice(-3)).toEqual(["enqueue", "dequeue", "enqueue"]);
    expect(world.sim.readFile(REPO, "customers.csv")).toBeNull();
  });

  it("a train that would bring it back asks first", async () => {
    const { world, removeLeak } = await builtOnLeak({
      policy: { delivery: "train", risk: { merge: "low" } },
    });
    await world.settle();
    await removeLeak();
    await world.operations.sendTrain(admin, REPO);
    await world.settle();

    expect(codesOf(await planAwaited(world))).toContain("removedCommits");
    expect(world.sim.readFile(REPO, "customers.csv")).toBeNull();
  });
});

it("keeps an approval while the base moves on, even within the same file", async () => {
  const world = await createWorld({ files: { "list.txt": lines(30) }, agent: appendsTo("list.txt") });
  const issue = await world.file();
  await world.settle();
  const [{ id }] = await world.inbox();
  world.sim.commit(REPO, { files: { "list.txt": `theirs\n${lines(30)}`, "other.txt": "other\n" } });
  await world.settle();
  world.sim.commit(REPO, { files: { "later.txt": "later\n" } });

  expect(await world.inbox()).toMatchObject([{ id }]);
  await world.answer(issue, "approve");
  expect(world.sim.readFile(REPO, "list.txt")).toBe(`theirs\n${lines(30)}ours\n`);
});

describe("when the base moves an edited file to a protected path", () => {
  const options = { files: { "docs/ci.yml": lines(30) }, agent: appendsTo("docs/ci.yml") };
  const moveIt = ({ sim }) =>
    sim.commit(REPO, { files: { "docs/ci.yml": null, ".github/workflows/ci.yml": lines(30) } });

  it("the merge is Critical", async () => {
    const world = await createWorld(options);
    const issue = await world.file();
    await world.settle();
    moveIt(world);
    await expect(world.answer(issue, "approve")).rejects.toThrow("stale");
    await world.settle();
    expect(await planAwaited(world)).toMatchObject({ transition: "merge", risk: "critical" });
  });

  it("a train is not pushed, and so its CI does not run, until an admin has approved that", async () => {
    const world = await createWorld({ ...options, policy: { delivery: "train" } });
    await world.file();
    await world.settle();
    moveIt(world);
    await world.operations.sendTrain(admin, REPO);
    await world.settle();

    expect(await planAwaited(world)).toMatchObject({ transition: "buildTrain", risk: "critical" });
    expect(await world.branches()).toEqual(["agent001/1", "main"]);
    await world.answer(null, "approve", "The workflow is as it should be.");
    expect(await planAwaited(world)).toMatchObject({ transition: "merge", risk: "critical" });
  });
});

describe("when the base is replaced by an unrelated history", () => {
  async function replaceMain(world) {
    const { tree } = await world.rest("GET", `/git/commits/${await headOfMain(world)}`);
    const { sha } = await world.rest("POST", "/git/commits", {
      message: "Begin",
      tree: tree.sha,
      parents: [],
    });
    await forcePush(world, sha);
    await world.settle();
  }

  it("the inbox says so at once, /reset starts again, and abandoning cleans up", async () => {
    const world = await createWorld();
    const agent = world.agent;
    const [landed, asking] = [await world.file(), await world.file()];
    world.agent = (turn) =>
      turn.issue === asking && turn.role === "implement" ? { question: "Why?" } : agent(turn);
    await world.settle();
    await makeEmptyBranch(world, asking);
    await replaceMain(world);
    await world.driver.drive(issueId(REPO, asking));

    const told = { kind: "stuck", summary: expect.stringContaining("main was replaced by a history") };
    expect(await world.inbox()).toMatchObject([told, told]);
    await world.answer(asking, "abandon");
    expect(await world.branches()).toEqual([(await pullOf(world, landed)).head.ref, "main"]);
    expect(await world.state(asking)).toMatchObject({ outcome: "abandoned", wait: null });

    await world.say(landed, "/reset");
    await world.settle();
    await world.answer(landed, "approve");
    await world.answer(landed, "approve");
    expect((await world.state(landed)).outcome).toBe("merged");
  });

  it("a train is called off, and its member says why", async () => {
    const world = await createWorld({ policy: { delivery: "train" } });
    const issue = await world.file();
    await world.settle();
    await world.operations.sendTrain(admin, REPO);
    await world.settle();
    await replaceMain(world);

    expect(await world.inbox()).toMatchObject([{ kind: "stuck", issue }]);
    expect(await world.branches()).toEqual(["agent001/1", "main"]);
  });
});
