import { HOUR, itemStream } from "@checkweigh/domain";
import { describe, expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { createWorld, REPO } from "./world/world";

const operator = { kind: "person", name: "maintainer", role: "admin" };

async function landed(count, { policy = {}, ...options } = {}) {
  const world = await createWorld({ agents: 1, ...options, policy: { delivery: "train", ...policy } });
  const issues = [];
  for (let index = 0; index < count; index += 1)
    issues.push(await world.file({ title: `Change ${index + 1}` }));
  // One after another, which fixes the landing order.
  for (const issue of issues) await world.driver.drive(`issue:${REPO}:${issue}`);
  await world.settle();
  const train = async (number = 1) => (await world.store.load(itemStream, `train:${REPO}:${number}`)).state;
  const send = async () => {
    const sent = await world.operations.sendTrain(operator, REPO);
    await world.settle();
    return sent;
  };
  const outcomes = () => Promise.all(issues.map(async (issue) => (await world.state(issue)).outcome));
  return { world, issues, train, send, outcomes };
}

describe("a train", () => {
  it("shows every member's files on the approval of its push, and of its merge", async () => {
    const { world, send } = await landed(2);
    const policy = "delivery: train\nrisk: { push: medium, merge: high }\n";
    world.sim.commit(REPO, { files: { ".checkweigh.yml": policy } });
    await world.settle();
    await send();
    for (const summary of [/^Build the train/, /Merge #/]) {
      const [entry] = await world.inbox();
      expect(entry.summary).toMatch(summary);
      const { files } = await world.operations.codeDiff(entry.step);
      expect(files.map(({ path }) => path)).toEqual(["issue-1.txt", "issue-2.txt"]);
      await world.operations.answer(operator, { id: entry.id, verb: "approve" });
      await world.settle();
    }
  });

  it("leaves without an issue whose stream cannot be read", async () => {
    const { world, outcomes } = await landed(2, { policy: { risk: { merge: "low" } } });
    const { store } = world;
    const load = (stream, id, version) =>
      id === `issue:${REPO}:1` ? Promise.reject(new Error("Bad event.")) : store.load(stream, id, version);
    world.engine.store = { ...store, load };
    await world.operations.sendTrain(operator, REPO);
    await world.driver.drive(`train:${REPO}:1`);
    world.engine.store = store;
    await world.settle();
    expect(await outcomes()).toEqual([null, "merged"]);
  });

  it("gives its members' history the commit that is on the default branch", async () => {
    const { world, send } = await landed(1, { policy: { risk: { merge: "low" } } });
    await send();
    const { commit } = await world.rest("GET", "/branches/main");
    expect((await world.issue(1)).body).toContain(commit.sha.slice(0, 7));
  });

  it("counts the wait for its approval as people's time in its members' cycles", async () => {
    const { world, send } = await landed(1);
    await send();
    world.skip(HOUR / 2);
    await world.answer(null, "approve");
    const { cycle } = await world.store.item(`issue:${REPO}:1`);
    expect(cycle.peopleMs).toBeGreaterThanOrEqual(HOUR / 2);
    expect(cycle.checksMs).toBeGreaterThanOrEqual(0);
    expect(cycle.checksMs).toBeLessThan(HOUR / 2);
  });

  it("merges six of eight, sends the conflict and the culprit back, and never turns the default branch red", async () => {
    const onMain = [];
    const { world, train, send, outcomes } = await landed(8, {
      ci: ({ readFile, branch }) => {
        const isRed = readFile("issue-2.txt") !== null && readFile("issue-7.txt") !== null;
        if (branch === "main") onMain.push(isRed);
        return [
          {
            name: "ci",
            conclusion: isRed ? "failure" : "success",
            log: isRed ? "Error: 7 clashes with 2" : "ok",
          },
        ];
      },
      agent: (turn) => {
        if (turn.role !== "implement") return;
        if (turn.count > 1) return { question: "Which should win?" };
        if (turn.issue === 3 || turn.issue === 5) turn.write("README.md", `# Shop ${turn.issue}\n`);
        return usualAgent(turn);
      },
    });
    expect(await world.inbox()).toEqual([]);

    expect(await send()).toEqual({ train: 1 });
    expect((await train()).work.lineup.members.map(({ status }) => status)).toEqual([
      "aboard",
      "aboard",
      "aboard",
      "aboard",
      "conflict",
      "aboard",
      "red",
      "aboard",
    ]);
    expect(await world.inbox()).toMatchObject([{ kind: "approval", risk: "high", issue: null }]);
    expect(world.turns.filter(({ count }) => count > 1)).toEqual([]);

    await world.answer(null, "approve");

    expect(await outcomes()).toEqual([
      "merged",
      "merged",
      "merged",
      "merged",
      null,
      "merged",
      null,
      "merged",
    ]);
    const prompt = (issue) => world.turns.find((turn) => turn.issue === issue && turn.count === 2).prompt;
    expect(prompt(5)).toMatch(/conflicts with work that landed before it, in: README\.md/);
    expect(prompt(7)).toContain("Error: 7 clashes with 2");
    expect(onMain).toEqual([false, false]);
    expect(await world.branches()).toEqual(["agent001/5", "agent001/7", "main"]);
    expect((await world.pulls()).filter(({ state }) => state === "open")).toHaveLength(2);
  });

  it.each(["squash", "merge", "rebase"])(
    "closes and verifies every member under the %s method",
    async (method) => {
      const { world, issues, send, outcomes } = await landed(2, {
        rules: { mergeMethods: [method], signedCommits: method !== "rebase" },
      });
      await send();
      await world.answer(null, "approve");

      expect(await outcomes()).toEqual(["merged", "merged"]);
      for (const issue of issues) {
        expect(world.sim.readFile(REPO, `issue-${issue}.txt`)).not.toBeNull();
        expect((await world.issue(issue)).state).toBe("closed");
        expect((await world.trail(issue)).at(-1)).toBe("finish: verified");
      }
      expect((await world.pulls()).map(({ state }) => state)).toEqual(["closed", "closed", "closed"]);
      expect(await world.branches()).toEqual(["main"]);
    },
  );

  it("is rebuilt for a push to a member and for a moved base, and asks before a third rebuild", async () => {
    const { world, train, send, outcomes } = await landed(2);
    await send();
    const [first] = await world.inbox();

    world.sim.commit(REPO, { branch: "agent001/2", files: { "late.txt": "late\n" } });
    // The approval is given before the train has seen the push, and must not merge the old tree.
    await world.answer(null, "approve");
    expect(await outcomes()).toEqual([null, null]);
    expect((await world.inbox())[0].id).not.toBe(first.id);

    world.sim.commit(REPO, { files: { "one.txt": "1\n" } });
    await world.settle();
    expect((await train()).work.lineup.rebuilds).toBe(2);
    world.sim.commit(REPO, { files: { "two.txt": "2\n" } });
    await world.settle();
    expect(await world.inbox()).toMatchObject([
      { kind: "stuck", issue: null, summary: expect.stringContaining("rebuilt 2 times") },
    ]);

    await world.answer(null, "retry");
    await world.answer(null, "approve");
    expect(await outcomes()).toEqual(["merged", "merged"]);
    expect(["late.txt", "two.txt"].map((path) => world.sim.readFile(REPO, path))).toEqual(["late\n", "2\n"]);
  });

  it.each([
    ["has the same check", true],
    ["has no checks of its own", false],
  ])("ejects nobody for a red base that %s", async (_, runsOnMain) => {
    const { world, train, send, outcomes } = await landed(2, {
      ci: ({ readFile, branch }) =>
        branch === "main" && !runsOnMain
          ? []
          : [{ name: "ci", conclusion: readFile("broken") ? "failure" : "success" }],
    });
    world.sim.commit(REPO, { files: { broken: "yes" } });
    await send();
    expect(await train()).toMatchObject({
      wait: { reason: "base" },
      work: { lineup: { members: [{ status: "aboard" }, { status: "aboard" }] } },
    });

    world.sim.commit(REPO, { files: { broken: null } });
    await world.settle();
    await world.answer(null, "approve");
    expect(await outcomes()).toEqual(["merged", "merged"]);
  });

  it("does not merge onto a base that moved after the merge was cleared", async () => {
    const { world, send, outcomes } = await landed(1);
    await send();
    const [{ id }] = await world.inbox();
    await world.operations.answer(operator, { id, verb: "approve" });
    const item = `train:${REPO}:1`;
    const { step } = await world.loop.plan(item);

    world.sim.commit(REPO, { files: { "late.txt": "late\n" } });
    await world.loop.execute(item, step);
    await world.settle();
    expect(world.sim.readFile(REPO, "issue-1.txt")).toBeNull();

    await world.answer(null, "approve");
    expect(await outcomes()).toEqual(["merged"]);
  });

  it("keeps its members while stopped, and when abandoned closes its pull request and blames nobody", async () => {
    const { world, send, outcomes } = await landed(2, {
      auth: "token",
      ci: ({ readFile }) => [
        {
          name: "ci",
          conclusion: readFile("issue-1.txt") && readFile("issue-2.txt") ? "failure" : "success",
        },
      ],
    });
    const tell = async (verb) => {
      expect(await world.operations.answer(operator, { id: `train:${REPO}:1`, verb })).toMatchObject({
        ok: true,
      });
      await world.settle();
    };
    const waits = () => Promise.all([1, 2].map(async (issue) => (await world.state(issue)).wait.reason));
    await send();

    await tell("stop");
    expect(await waits()).toEqual(["bundled", "bundled"]);
    expect(await send()).toMatchObject({ message: expect.stringContaining("Train 1 is stopped") });

    await tell("abandon");
    expect(await waits()).toEqual(["train", "train"]);
    expect(await world.branches()).toEqual(["agent001/1", "agent001/2", "main"]);
    expect((await world.pulls()).filter(({ state }) => state === "open")).toHaveLength(2);

    world.agent = () => ({ question: "Which should win?" });
    await send();
    await world.answer(null, "approve");
    expect(await outcomes()).toEqual(["merged", null]);
    expect((await world.state(1)).work.delivery.pull).not.toBeNull();
    expect(await world.inbox()).toMatchObject([{ kind: "question", issue: 2 }]);
  });

  it("is called off after a pause in which it was abandoned, with no member left to wake it", async () => {
    const { world, send } = await landed(1);
    await send();
    await world.operations.order(operator, { do: "pause", repo: REPO });
    for (const id of [`issue:${REPO}:1`, `train:${REPO}:1`])
      await world.operations.answer(operator, { id, verb: "abandon" });
    await world.settle();
    await world.operations.order(operator, { do: "resume", repo: REPO });
    await world.settle();

    expect(await world.branches()).toEqual(["agent001/1", "main"]);
    expect(await world.store.unfinishedItems()).toEqual([]);
  });

  it("leaves on its timetable, and when rejected lets its members take the next", async () => {
    const { world, train, send, outcomes } = await landed(2, { policy: { train: { minutes: 30 } } });
    world.skip(29 * 60_000);
    await world.settle();
    expect((await train()).token).toBe("");
    world.skip(2 * 60_000);
    await world.settle();

    await world.answer(null, "reject");
    expect((await train()).life.ending).toBe("closed");
    expect(await world.state(1)).toMatchObject({ stage: "landed", wait: { reason: "train" } });
    expect(await world.branches()).toEqual(["agent001/1", "agent001/2", "main"]);

    expect(await send()).toEqual({ train: 2 });
    await world.answer(null, "approve");
    expect(await outcomes()).toEqual(["merged", "merged"]);
    expect(await send()).toMatchObject({ refused: "wrongState" });
  });
});
