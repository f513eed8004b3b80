import { issueId, itemStream, MINUTE, repoId, repoStream } from "@checkweigh/domain";
import { describe, expect, it } from "vitest";
import { pastSecondOf, pullOf, transitionsOf, waitOf } from "./world/reviewing";
import { createWorld, REPO } from "./world/world";

const admin = { kind: "person", name: "maintainer", role: "admin" };
const TRAIN = `train:${REPO}:1`;

const setPolicy = (world, policy) =>
  world.sim.commit(REPO, { files: { ".checkweigh.yml": JSON.stringify(policy) } });

async function tell(world, id, verb) {
  expect(await world.operations.answer(admin, { id, verb })).toMatchObject({ ok: true });
}

const ON_THE_ISSUE = {
  "stop from the dashboard": (world, issue) => tell(world, issueId(REPO, issue), "stop"),
  "/stop": (world, issue) => world.say(issue, "/stop"),
  "the human-only label": async (world, issue) => {
    await pastSecondOf();
    await world.rest("POST", `/issues/${issue}/labels`, { labels: ["route:human-only"] });
  },
};
const ON_THE_REPOSITORY = {
  "a pause": (world) => world.operations.order(admin, { do: "pause", repo: REPO }),
  "a pause of everything": (world) => world.operations.order(admin, { do: "pause", repo: null }),
  "the shadow switch": async ({ store, engine }) => {
    const { version } = await store.load(repoStream, repoId(REPO));
    const events = [{ type: "repo.shadowStarted" }];
    await store.append(repoStream, repoId(REPO), { version, events, at: engine.clock.now(), actor: admin });
  },
};
const WAYS_TO_SAY_NO = Object.entries({
  ...ON_THE_ISSUE,
  ...ON_THE_REPOSITORY,
  "shadow: true": (world) => setPolicy(world, { shadow: true }),
  "closing the issue": (world, issue) => world.rest("PATCH", `/issues/${issue}`, { state: "closed" }),
});

/** Takes the issue as far as its first run, which is cleared and waits for a worker. */
async function untilRunIsQueued({ loop }, item) {
  let next = await loop.plan(item);
  while (next.do !== "run")
    next = await (next.do === "plan" ? loop.plan(item) : loop[next.do](item, next.step));
  return next;
}

describe.each(WAYS_TO_SAY_NO)("after %s", (_, sayNo) => {
  it("neither a write that a 502 held up nor a queued run goes ahead", async () => {
    const world = await createWorld();
    const [heldUp, queued] = [await world.file(), await world.file()];
    const outage = world.sim.inject({
      method: "POST",
      path: "/repos/*/*/pulls",
      effect: { status: 502 },
      times: Infinity,
    });
    await world.driver.drive(issueId(REPO, heldUp));
    const { step } = await untilRunIsQueued(world, issueId(REPO, queued));
    expect(outage.hits).toBe(1);

    for (const issue of [heldUp, queued]) await sayNo(world, issue);
    outage.remove();
    world.skip(MINUTE);
    await world.loop.run(issueId(REPO, queued), step, 0, new AbortController().signal);
    await world.settle();

    expect(await world.pulls()).toEqual([]);
    expect((await world.state(queued)).runs).toEqual([]);
    expect((await world.state(queued)).step?.status).not.toBe("executing");
  });
});

it("goes on from the middle of a step that a stop called off", async () => {
  const world = await createWorld({ policy: { assignees: ["maintainer"] } });
  const issue = await world.file();
  const github = world.engine.forge.repo(REPO);
  const addLabel = github.addLabel.bind(github);
  github.addLabel = async (...args) => {
    github.addLabel = addLabel;
    await addLabel(...args);
    await tell(world, issueId(REPO, issue), "stop");
  };
  await world.settle();
  expect((await world.trail(issue)).at(-1)).toBe("assign: superseded");
  expect((await world.issue(issue)).assignees).toEqual([]);

  await tell(world, issueId(REPO, issue), "retry");
  await world.settle();
  expect(await world.inbox()).toMatchObject([{ kind: "approval", issue }]);
});

it("does not start an agent if a pause came while set-up ran", async () => {
  const world = await createWorld({ policy: { setup: ["true"], baseline: false } });
  const issue = await world.file();
  const secrets = world.store.secrets.bind(world.store);
  world.store.secrets = async (repo) => {
    if ((await world.state(issue)).stage === "working") await ON_THE_REPOSITORY["a pause"](world);
    return secrets(repo);
  };
  await world.settle();
  expect(world.turns.map(({ role }) => role)).toEqual(["triage"]);

  world.store.secrets = secrets;
  await world.operations.order(admin, { do: "resume", repo: REPO });
  await world.settle();
  expect(await world.inbox()).toMatchObject([{ kind: "approval", issue }]);
});

describe("in a merge queue", () => {
  async function queued(delivery) {
    const world = await createWorld({
      rules: { mergeQueue: true, requiredChecks: ["ci"] },
      policy: { delivery, risk: { merge: "low" } },
    });
    world.sim.holdMergeQueue(REPO);
    const issue = await world.file();
    await world.settle();
    if (delivery === "train") await world.operations.sendTrain(admin, REPO);
    await world.settle();
    const item = delivery === "train" ? TRAIN : issueId(REPO, issue);
    const { wait, work } = (await world.store.load(itemStream, item)).state;
    expect(wait.reason).toBe("mergeQueue");
    return { world, issue, pull: work.delivery.pull };
  }

  async function expectNoMerge(world) {
    await world.settle();
    world.sim.holdMergeQueue(REPO, false);
    await world.settle();
    expect(world.sim.readFile(REPO, "issue-1.txt")).toBeNull();
  }

  it.each([
    ["pr", "a pause"],
    ["pr", "the shadow switch"],
    ["train", "a pause of everything"],
    ["train", "stop from the dashboard"],
    ["train", "/stop"],
    ["train", "the human-only label"],
  ])("with delivery %s, nothing merges after %s", async (delivery, way) => {
    const { world, issue } = await queued(delivery);
    await { ...ON_THE_ISSUE, ...ON_THE_REPOSITORY }[way](world, issue);
    await expectNoMerge(world);
  });

  it("a train leaves at /stop on its own pull request, and returns at /retry", async () => {
    const { world, issue, pull } = await queued("train");
    await world.say(pull, "/stop");
    await expectNoMerge(world);
    await world.say(pull, "/retry");
    await world.settle();
    expect((await world.state(issue)).outcome).toBe("merged");
  });

  it("what a pause took out is queued again when it ends", async () => {
    const { world, issue } = await queued("pr");
    await world.operations.order(admin, { do: "pause", repo: REPO });
    await expectNoMerge(world);
    expect(await waitOf(world, issue)).toMatchObject({ reason: "paused" });
    await world.operations.order(admin, { do: "resume", repo: REPO });
    await world.settle();
    expect((await transitionsOf(world, issue)).slice(-4)).toEqual([
      "enqueue",
      "dequeue",
      "enqueue",
      "finish",
    ]);
  });
});

it("does not merge a train with a member whose /stop no poll has seen yet", async () => {
  const world = await createWorld({ policy: { delivery: "train" } });
  const [stopped, wanted] = [await world.file(), await world.file()];
  await world.settle();
  await world.operations.sendTrain(admin, REPO);
  await world.settle();
  await tell(world, (await world.inbox())[0].id, "approve");
  const { step } = await world.loop.plan(TRAIN);

  await world.say(stopped, "/stop");
  await world.loop.execute(TRAIN, step);
  await world.settle();
  await world.answer(null, "approve");
  expect(world.sim.readFile(REPO, `issue-${stopped}.txt`)).toBeNull();
  expect(world.sim.readFile(REPO, `issue-${wanted}.txt`)).not.toBeNull();
});

describe("a rejected commit", () => {
  it("does not merge when late checks lower its risk, and a new commit does", async () => {
    let hasCi = false;
    const world = await createWorld({
      files: { ".github/workflows/ci.yml": "on: push\n" },
      policy: { risk: { merge: "low" } },
      ci: () => (hasCi ? [{ name: "ci" }] : []),
    });
    const issue = await world.file();
    await world.settle();
    world.skip(11 * MINUTE);
    await world.settle();
    await world.answer(issue, "reject");

    const { head } = await pullOf(world, issue);
    await world.rest("POST", `/statuses/${head.sha}`, { state: "success", context: "ci" });
    await world.driver.drive(issueId(REPO, issue));
    expect(await waitOf(world, issue)).toMatchObject({ reason: "rejected" });

    hasCi = true;
    world.sim.commit(REPO, { branch: head.ref, files: { "mended.txt": "yes\n" } });
    await world.settle();
    expect((await world.state(issue)).outcome).toBe("merged");
  });

  it("is neither merged, repaired nor put on a train when the policy changes, and is asked about after a retry", async () => {
    const world = await createWorld();
    const issue = await world.file();
    await world.settle();
    await world.answer(issue, "reject");

    for (const policy of [{ delivery: "train", risk: { merge: "safe" } }, { risk: { merge: "safe" } }]) {
      setPolicy(world, policy);
      await world.settle();
      expect(await waitOf(world, issue)).toMatchObject({ reason: "rejected" });
    }
    for (const text of ["theirs\n", null]) {
      world.sim.commit(REPO, { files: { "issue-1.txt": text } });
      await world.settle();
      expect(await waitOf(world, issue)).toMatchObject({ reason: "rejected" });
    }

    await world.say(issue, "/retry");
    await world.settle();
    expect(await world.inbox()).toMatchObject([{ kind: "approval", risk: "high" }]);
    await world.answer(issue, "approve");
    expect((await world.state(issue)).outcome).toBe("merged");
  });

  it("does not merge unasked on the train after the one that was rejected", async () => {
    const world = await createWorld({ policy: { delivery: "train" } });
    await world.file();
    await world.settle();
    await world.operations.sendTrain(admin, REPO);
    await world.settle();
    await world.answer(null, "reject");

    setPolicy(world, { delivery: "train", risk: { merge: "safe" } });
    world.skip(61 * MINUTE);
    await world.settle();
    const [entry] = await world.inbox();
    expect(entry).toMatchObject({
      kind: "approval",
      risk: "high",
      summary: expect.stringContaining("Train 2"),
    });
    expect((await world.store.step(entry.step)).step.plan.reasons).toContainEqual(
      expect.objectContaining({ message: "maintainer has rejected merging #2 before." }),
    );
  });
});
