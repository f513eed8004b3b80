import { notifyPeople, sendDigest } from "@checkweigh/engine";
import { describe, expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { createWorld, REPO } from "./world/world";

const operator = { kind: "person", name: "maintainer", role: "operator" };
const started = (world) => [...new Set(world.turns.map(({ issue }) => issue))];

describe("the queue", () => {
  it("lets a drained agent finish its item and take no other, then serves returned work, then priority labels, then age", async () => {
    const world = await createWorld({ agents: 1 });
    world.agent = async (turn) => {
      if (world.turns.length === 1)
        await world.operations.order(operator, { do: "drainAgent", agent: "agent001" });
      return usualAgent(turn);
    };
    const returned = await world.file();
    await world.settle();
    expect((await world.state(returned)).stage).toBe("landed");
    world.agent = usualAgent;
    const filed = {};
    for (const name of ["route:priority-low", "old", "new", "route:priority-high", "route:unblocker"]) {
      filed[name] = await world.file({ labels: ["route:ready", name] });
      await world.settle();
    }
    await world.answer(returned, "reject", "Use another name.");
    expect(started(world)).toEqual([returned]);
    expect(await world.operations.peek(REPO, 10)).toHaveLength(6);
    world.turns.length = 0;

    await world.operations.order(operator, { do: "resumeAgent", agent: "agent001" });
    await world.settle();

    expect(started(world)).toEqual([
      returned,
      ...["route:unblocker", "route:priority-high", "old", "new", "route:priority-low"].map(
        (name) => filed[name],
      ),
    ]);
  });

  it("goes by when an issue was labelled, not by when it was first seen", async () => {
    const world = await createWorld({ agents: 0 });
    const issues = [await world.file(), await world.file(), await world.file()];
    for (const issue of issues.toReversed()) await world.driver.drive(`issue:${REPO}:${issue}`);
    expect((await world.operations.peek(REPO, 5)).map(({ issue }) => issue)).toEqual(issues);
  });

  it("gives a repository no more agents than its limit", async () => {
    let most = 0;
    const world = await createWorld({ agents: 4, policy: { limits: { agents: 2 } } });
    world.agent = async (turn) => {
      most = Math.max(most, (await world.store.agents()).filter(({ item }) => item).length);
      return usualAgent(turn);
    };
    for (let count = 0; count < 4; count += 1) await world.file();
    await world.settle();
    expect(most).toBe(2);
    expect(await world.inbox()).toHaveLength(4);
  });

  it("starts nothing new while too much waits for a person, and nothing at all while paused", async () => {
    const world = await createWorld({ env: { CHECKWEIGH_MAX_WAITING: "1" } });
    const first = await world.file();
    await world.settle();
    const second = await world.file();
    await world.settle();
    expect((await world.state(second)).wait.summary).toMatch(/no new work starts while 1 finished/);

    await world.operations.order(operator, { do: "pause", repo: null });
    await world.answer(first, "approve");
    expect((await world.state(first)).wait.summary).toBe("Paused. maintainer paused everything.");
    await world.operations.order(operator, { do: "resume", repo: null });
    await world.settle();
    expect((await world.state(first)).outcome).toBe("merged");
    expect((await world.state(second)).stage).toBe("landed");
  });
});

describe("an operator", () => {
  it("pauses a repository, and what was labelled meanwhile starts when it resumes", async () => {
    const world = await createWorld();
    await world.settle();
    await world.operations.order(operator, { do: "pause", repo: REPO });
    const issue = await world.file();
    await world.settle();
    expect(await world.labels(issue)).toEqual(["route:ready"]);
    await expect(world.operations.propose(operator, REPO, "Add a cart")).rejects.toThrow(
      "maintainer paused acme/shop",
    );
    expect(
      await world.operations.order({ ...operator, role: "viewer" }, { do: "resume", repo: REPO }),
    ).toMatchObject({ refused: "forbidden" });

    await world.operations.order(operator, { do: "resume", repo: REPO });
    await world.settle();
    expect((await world.state(issue)).stage).toBe("landed");
  });

  it("has a command answered whose wake-up came in a pause, and no finished issue read again", async () => {
    const world = await createWorld({ policy: { risk: { merge: "low" } } });
    const [done, asked] = [await world.file({ labels: [] }), await world.file({ labels: [] })];
    await world.say(done, "/lfg");
    await world.settle();
    expect((await world.state(done)).outcome).toBe("merged");
    await world.say(asked, "/retry");
    // The poll and both second looks have been and gone before the item's first look.
    for (let poll = 0; poll < 2; poll += 1) {
      await world.loop.sweep(REPO);
      world.skip(60_000);
    }
    await world.operations.order(operator, { do: "pause", repo: REPO });
    await world.store.relay(async () => undefined);
    expect(await world.loop.plan(`issue:${REPO}:${asked}`)).toEqual({ do: "done" });

    await world.operations.order(operator, { do: "resume", repo: REPO });
    await world.loop.sweep(REPO);
    const woken = [];
    await world.store.relay(async (ids) => void woken.push(...ids.filter((id) => id.startsWith("issue:"))));
    expect(woken).toEqual([`issue:${REPO}:${asked}`]);
    await world.driver.drive(woken[0]);
    expect((await world.comments(asked)).at(-1)).toContain("`/retry` was not done");
  });

  it("pauses an agent in mid-issue, and one that is added takes the issue over on the same branch", async () => {
    const world = await createWorld({ agents: 1 });
    world.agent = async (turn) => {
      usualAgent(turn);
      if (turn.role !== "implement" || turn.count > 1) return;
      await world.operations.order(operator, { do: "pauseAgent", agent: "agent001" });
      return { finished: false };
    };
    const issue = await world.file();
    await world.settle();
    expect(await world.state(issue)).toMatchObject({ agent: null, wait: { reason: "agent" } });

    await world.operations.order(operator, { do: "addAgents", count: 1 });
    await world.settle();
    expect(await world.state(issue)).toMatchObject({
      stage: "landed",
      work: { attempt: { branch: "agent001/1" } },
    });
    expect(
      (await world.steps(issue)).findLast(({ plan }) => plan.transition === "implement").plan.agent,
    ).toBe("agent002");
  });
});

describe("a person's lane", () => {
  it("is taken once, refuses a conflict, and lands once that is mended", async () => {
    const world = await createWorld({ agents: 0 });
    const issue = await world.file();
    await world.settle();
    expect(await world.operations.peek(REPO, 5)).toMatchObject([{ issue }]);

    const takers = await Promise.all(
      ["maintainer", "reviewer"].map((name) => world.operations.pop({ ...operator, name }, REPO, null)),
    );
    const { branch } = takers.find((taken) => "branch" in taken);
    expect(takers.filter((taken) => "refused" in taken)).toHaveLength(1);
    const person = { ...operator, name: (await world.state(issue)).work.attempt.lane.by };
    await world.settle();

    world.sim.commit(REPO, { branch, files: { "README.md": "mine\n" } });
    world.sim.commit(REPO, { files: { "README.md": "theirs\n" } });
    expect(await world.operations.land(person, REPO, issue)).toMatchObject({
      isHandedIn: false,
      findings: [{ code: "behindBase" }, { code: "mergeConflicts", risk: "critical" }],
    });

    world.sim.commit(REPO, { branch, files: { "README.md": "theirs\n", "mine.txt": "mine\n" } });
    expect(await world.operations.land(person, REPO, issue)).toMatchObject({ isHandedIn: true });
    await world.settle();
    await world.answer(issue, "approve");
    expect(world.sim.readFile(REPO, "mine.txt")).toBe("mine\n");
    expect(world.turns).toEqual([]);

    const dropped = await world.file();
    await world.settle();
    expect(await world.operations.pop(person, REPO, dropped)).toMatchObject({ issue: dropped });
    await world.operations.answer(person, { id: `issue:${REPO}:${dropped}`, verb: "abandon" });
    expect(await world.operations.pop(person, REPO, dropped)).toMatchObject({ refused: "wrongState" });
  });
});

it("tells of what needs a person once, again after a failed delivery, and of Low steps in a digest", async () => {
  const world = await createWorld();
  const issue = await world.file();
  await world.settle();
  const sent = [];
  const receive = async (notification) => void sent.push(notification);

  await expect(notifyPeople(world.engine, () => Promise.reject(new Error("down")))).rejects.toThrow("down");
  for (const send of [notifyPeople, sendDigest, notifyPeople, sendDigest]) await send(world.engine, receive);

  const [{ id }] = await world.inbox();
  expect(sent).toMatchObject([
    { type: "needsPerson", notices: [{ id, kind: "approval", issue, url: `http://127.0.0.1:4680/#${id}` }] },
    {
      type: "digest",
      notices: [{ issue, risk: "low", summary: expect.stringContaining("open a pull request") }],
    },
  ]);
});
