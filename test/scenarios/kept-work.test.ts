import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { describeEvent, issueId } from "@checkweigh/domain";
import { describe, expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { pastSecondOf, promptsOf, pullOf, pushTo } from "./world/reviewing";
import { createWorld, REPO, type World } from "./world/world";

const ADMIN = { kind: "person", name: "maintainer", role: "admin" } as const;
const TODOS = "## Todo\n\n- [ ] Model\n";
const TESTED = { tests: ["test ! -e broken"] };

const bodyOf = async (world: World, issue: number): Promise<string> => (await world.issue(issue)).body;
const timelineOf = async ({ store }: World, issue: number): Promise<string> =>
  (await store.history(issueId(REPO, issue))).map(({ event }) => describeEvent(event)).join("\n");

async function expectDropTold(world: World, issue: number, why: string): Promise<void> {
  expect((await world.comments(issue)).filter((text) => text.includes(why))).toHaveLength(1);
  expect(await timelineOf(world, issue)).toMatch(new RegExp(`Work dropped: .*${why}`));
}

/** Its first run finishes the todo and leaves a note, and its push waits for approval. */
async function awaitingPush() {
  const world = await createWorld({
    policy: { ...TESTED, risk: { push: "medium" } },
    agent({ role, write }) {
      if (role !== "implement") return undefined;
      write("model.txt", "model\n");
      return { done: [1], notes: "Kept in model.txt.", summary: "Added the model." };
    },
  });
  const issue = await world.file({ body: TODOS });
  await world.settle();
  return { world, issue };
}

describe("unpushed work is kept", () => {
  it("when a person pushes while a run resolves a conflict", async () => {
    const world = await createWorld({
      files: { "list.txt": "none\n" },
      async agent({ role, count, issue, write }) {
        if (role !== "implement" || count > 2) return;
        write("list.txt", count === 1 ? "ours\n" : "ours and theirs\n");
        if (count === 1) return;
        write("model.txt", "model\n");
        await pushTo(world, issue, { "mine.txt": "mine\n" });
      },
    });
    const issue = await world.file();
    await world.settle();
    await world.rest("PATCH", `/issues/${issue}`, { body: TODOS });
    world.sim.commit(REPO, { files: { "list.txt": "theirs\n" } });
    await world.settle();
    await world.answer(issue, "approve");

    const merged = ["list.txt", "model.txt", "mine.txt"].map((path) => world.sim.readFile(REPO, path));
    expect(merged).toEqual(["ours and theirs\n", "model\n", "mine\n"]);
    expect(await bodyOf(world, issue)).toContain("[x] Model");
  });

  it("when a push that GitHub dropped is accepted", async () => {
    const world = await createWorld();
    const issue = await world.file();
    await world.settle();
    const { sha } = (await pullOf(world, issue)).head;
    const { workspace } = world.engine;
    const repo = workspace.repo;
    workspace.repo = (...given) => ({ ...repo(...given), push: async () => sha });
    await world.say(issue, "/pivot once more");
    await world.settle();
    expect(await world.inbox()).toMatchObject([{ kind: "diverged" }]);

    workspace.repo = repo;
    await world.answer(issue, "accept");
    await world.answer(issue, "approve");
    expect(world.sim.readFile(REPO, `issue-${issue}.txt`)).toContain("run 2");
    expect(promptsOf(world, issue)).toHaveLength(2);
  });

  it("for the person who stops the issue and takes it, and their hand-in is not called tested", async () => {
    const { world, issue } = await awaitingPush();
    await world.operations.answer(ADMIN, { id: issueId(REPO, issue), verb: "stop" });
    const { edits } = await world.operations.pop(ADMIN, REPO, issue);
    expect(Buffer.from(edits.patch, "base64").toString()).toContain("+model");
    await world.settle();

    await pushTo(world, issue, { "mine.txt": "mine\n" });
    await world.operations.land(ADMIN, REPO, issue);
    await world.settle();
    await expectDropTold(world, issue, "handed in");
    expect(await bodyOf(world, issue)).toContain("[ ] Model");
    const { body } = await pullOf(world, issue);
    expect(body).toContain("were not run");
    expect(body).not.toMatch(/passed|Added the model/);
  });
});

describe("work is dropped whole, and a person is told", () => {
  it("when a later run takes it back", async () => {
    const { world, issue } = await awaitingPush();
    world.agent = ({ count, write }) => {
      write(count === 2 ? "model.txt" : "other.txt", count === 2 ? null : "other\n");
      return count === 2 ? { finished: false } : { done: [], question: "What now?" };
    };
    await world.answer(issue, "reject", "Not like that.");

    await expectDropTold(world, issue, "took back");
    expect(promptsOf(world, issue)[2]).toContain("1. Model");
    expect(promptsOf(world, issue)[2]).not.toContain("Kept in model.txt");
    expect(await bodyOf(world, issue)).not.toMatch(/\[x\] Model|Kept in model/);
  });

  it("when the issue is closed", async () => {
    const { world, issue } = await awaitingPush();
    await world.rest("PATCH", `/issues/${issue}`, { state: "closed" });
    await world.settle();

    await expectDropTold(world, issue, "before it was pushed");
    expect(await bodyOf(world, issue)).not.toMatch(/\[x\] Model|Kept in model/);
  });

  it("when its push is rolled back and the issue abandoned", async () => {
    const { world, issue } = await awaitingPush();
    world.sim.inject({ method: "POST", path: "/repos/*/*/pulls", effect: "drop" });
    await world.answer(issue, "approve");
    await world.answer(issue, "rollback");
    await world.answer(issue, "approve");
    expect(await bodyOf(world, issue)).toContain("[x] Model");
    await world.answer(issue, "abandon");

    await expectDropTold(world, issue, "before it was pushed");
    expect(await bodyOf(world, issue)).toContain("[ ] Model");
  });

  it("when a person moves the branch back, and the commit under it is not offered", async () => {
    const world = await createWorld();
    const issue = await world.file();
    await world.settle();
    const { sha, ref } = (await pullOf(world, issue)).head;
    await world.rest("PATCH", `/issues/${issue}`, { body: TODOS });
    await world.say(issue, "/pivot add the model");
    await world.settle();
    await pastSecondOf();
    world.skip(5000);
    await world.rest("PATCH", `/git/refs/heads/${ref}`, { sha, force: true });
    await world.store.wake([{ id: issueId(REPO, issue) }]);
    await world.settle();

    await expectDropTold(world, issue, "no longer holds");
    expect(await bodyOf(world, issue)).toContain("[ ] Model");
    expect(await world.inbox()).toMatchObject([{ kind: "stuck" }]);
    await world.answer(issue, "retry");
    expect(promptsOf(world, issue)[2]).toMatch(/1\. Model[^]*a new direction/);
  });

  it("when its branch is deleted", async () => {
    const world = await createWorld();
    const issue = await world.file({ body: TODOS });
    await world.settle();
    await pastSecondOf();
    await world.rest("DELETE", `/git/refs/heads/agent001/${issue}`);
    await world.settle();

    await expectDropTold(world, issue, "was deleted");
    expect(await bodyOf(world, issue)).toContain("[ ] Model");
  });

  it("on /reset, even of what an earlier attempt pushed", async () => {
    const world = await createWorld();
    const issue = await world.file({ body: TODOS });
    await world.settle();
    await world.operations.answer(ADMIN, { id: issueId(REPO, issue), verb: "abandon" });
    for (const command of ["/lfg", "/reset"]) {
      await world.say(issue, command);
      await world.settle();
    }
    world.agent = () => ({ question: "What now?" });
    await world.answer(issue, "approve");

    expect(await bodyOf(world, issue)).toContain("[ ] Model");
    expect(promptsOf(world, issue).at(-1)).toContain("1. Model");
  });

  it("when a run's changes hold a secret", async () => {
    const secret = "a-secret-of-some-length";
    const world = await createWorld({
      policy: { setup: ["true"] },
      agent(turn) {
        if (turn.role !== "implement" || turn.count > 1) return usualAgent(turn);
        turn.write("model.txt", secret);
        return { done: [1] };
      },
    });
    await world.store.setSecret(REPO, "TOKEN", secret);
    const issue = await world.file({ body: TODOS });
    await world.settle();

    await expectDropTold(world, issue, "could not be kept");
    expect(promptsOf(world, issue)[1]).toContain("1. Model");
  });

  it("when the commit that it was made on is gone for good", async () => {
    const world = await createWorld({
      policy: { risk: { push: "medium" } },
      agent: (turn) =>
        turn.role === "implement" && turn.count === 1 ? { question: "Ready?" } : usualAgent(turn),
    });
    const issue = await world.file({ body: TODOS });
    await world.settle();
    await pushTo(world, issue, { "mistake.txt": "oops\n" });
    await world.answer(issue, "answer", "Yes.");

    const sha = (await world.rest("GET", "/branches/main")).commit.sha;
    await world.rest("PATCH", `/git/refs/heads/agent001/${issue}`, { sha, force: true });
    await world.sim.idle();
    const [head] = readdirSync(join(world.dir, "github"), { recursive: true }).filter((path) =>
      /\bHEAD$/.test(path),
    );
    execFileSync("git", ["--git-dir", dirname(join(world.dir, "github", head)), "prune"]);
    world.restart();
    await world.store.wake([{ id: issueId(REPO, issue) }]);
    await world.settle();

    await expectDropTold(world, issue, "could not be carried");
    expect(promptsOf(world, issue)[2]).toContain("1. Model");
  });
});

it.each([
  ["a person's push", (world: World) => pushTo(world, 1, { broken: "yes\n" })],
  ["an update of the branch", (world: World) => world.sim.commit(REPO, { files: { "moved.txt": "yes\n" } })],
])("a pull request stops saying that the tests passed after %s", async (_, change) => {
  const world = await createWorld({ policy: TESTED, rules: { requiredChecks: ["ci"], strict: true } });
  const issue = await world.file();
  await world.settle();
  expect((await pullOf(world, issue)).body).toContain("`test ! -e broken` passed");

  await change(world);
  await world.settle();
  const { body } = await pullOf(world, issue);
  expect(body).toContain("were not run");
  expect(body).not.toContain("passed");
  expect(await world.inbox()).toMatchObject([{ kind: "approval" }]);
});

it("keeps ignored files for the next run, but not past /reset", async () => {
  const world = await createWorld();
  const found = [];
  world.agent = (turn) => {
    if (turn.role !== "implement") return usualAgent(turn);
    found.push(readdirSync(turn.place.path).includes("built"));
    turn.write(".gitignore", "built\n");
    turn.write("built", "Stale.\n");
    return { question: "What now?" };
  };
  const issue = await world.file();
  await world.settle();
  await world.answer(issue, "answer", "Go on.");
  await world.say(issue, "/reset");
  await world.settle();
  expect(found).toEqual([false, true, false]);
});
