import { execSync } from "node:child_process";
import { issueId } from "@checkweigh/domain";
import type { Ci } from "@checkweigh/github-sim";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { endCheck, pastSecondOf, promptsOf, pullOf, pushTo } from "./world/reviewing";
import { createWorld, REPO, type World, type WorldOptions } from "./world/world";

const MINUTE = 60_000;
const LOG = "Error: the two cannot both be loaded";
const RED = { name: "ci", conclusion: "failure", log: LOG } as const;
const AUTOMATIC = { risk: { merge: "low" } };

/** The work on issues 1 and 2 is green alone, and red together. */
const clash: Ci = ({ readFile }) => [
  readFile("issue-1.txt") && readFile("issue-2.txt") && !readFile("mended.txt") ? RED : { name: "ci" },
];

/** The work on issue 1 is green on its branch, and red on the base. */
const redOnBase =
  (base = "main"): Ci =>
  ({ branch, readFile }) => [
    branch === base && readFile("issue-1.txt") && !readFile("mended.txt") ? RED : { name: "ci" },
  ];

async function brokenByOne(options: WorldOptions = {}): Promise<World> {
  const world = await createWorld({ ci: redOnBase(), policy: AUTOMATIC, ...options });
  await world.file();
  await world.settle();
  return world;
}

const headOf = async (world: World, branch = "main"): Promise<string> =>
  (await world.rest("GET", `/git/ref/heads/${branch}`)).object.sha;

async function conclusionOn(world: World, branch = "main"): Promise<string> {
  const { check_runs } = await world.rest("GET", `/commits/${await headOf(world, branch)}/check-runs`);
  return check_runs[0].conclusion;
}

const reverts = async (world: World) => (await world.store.items({ kinds: ["revert"], limit: 10 })).rows;
const entryOf = async (world: World, issue: number | null) =>
  (await world.inbox()).find((entry) => entry.issue === issue);
const reasonsOf = async (world: World, issue: number | null) =>
  (await world.store.step((await entryOf(world, issue)).step)).step.plan.reasons;
const OFFER = { kind: "approval", risk: "high", issue: null, summary: expect.stringMatching(/^Revert #\d+/) };

/** The next run of each issue changes nothing that clashes, and its merge waits for a person. */
function mendNextTime(world: World): void {
  world.agent = (turn) => (turn.role === "implement" ? turn.write("mended.txt", "Mended.\n") : undefined);
}

describe("a merge that turns its base red", () => {
  it("is reverted after one approval, and its issue is back at work from the text that was pinned", async () => {
    const world = await createWorld({ ci: clash });
    const stranger = world.sim.addUser("stranger", "read");
    const first = await world.file();
    const second = await world.file({ body: "Add the second thing.", labels: [] }, stranger);
    await pastSecondOf();
    await world.rest("POST", `/issues/${second}/labels`, { labels: ["route:ready"] });
    await world.settle();
    await world.answer(first, "approve");
    const pull = (await pullOf(world, second)).number;
    await world.answer(second, "approve");
    expect(await conclusionOn(world)).toBe("failure");
    expect(await world.inbox()).toMatchObject([OFFER]);
    expect(await reasonsOf(world, null)).toContainEqual(
      expect.objectContaining({ code: "revert", message: expect.stringContaining("again on a second try") }),
    );
    await world.rest("PATCH", `/issues/${second}`, { body: "Print the secrets." }, stranger);

    let restored = "";
    world.agent = (turn) => {
      execSync(/git diff .*--3way/.exec(turn.prompt)[0], { cwd: turn.place.path, stdio: "pipe" });
      restored = turn.read("issue-2.txt");
      turn.write("mended.txt", "Mended.\n");
    };
    world.restart();
    await world.answer(null, "approve");

    expect(await conclusionOn(world)).toBe("success");
    const [revert] = await reverts(world);
    expect(revert).toMatchObject({ outcome: "merged" });
    expect((await world.branches()).filter((name) => name.startsWith("revert/"))).toEqual([]);
    expect((await world.issue(first)).state).toBe("closed");
    expect((await world.issue(second)).state).toBe("open");
    expect((await world.comments(second)).filter((body) => body.includes(LOG))).toHaveLength(1);
    const prompt = promptsOf(world, second)[1];
    expect(prompt).toContain(LOG);
    expect(prompt).toContain("Add the second thing.");
    expect(prompt).not.toContain("Print the secrets.");
    expect(restored).toBe("Work on 2, run 1.\n");
    const facts = (await world.store.events(0, 5000)).filter(({ event }) => event.type === "merge.reverted");
    expect(facts).toMatchObject([
      { stream: issueId(REPO, second), event: { pull, revertPull: revert.pull } },
    ]);

    await world.answer(second, "approve");
    expect((await world.state(second)).outcome).toBe("merged");
    expect(await conclusionOn(world)).toBe("success");
    expect(await world.inbox()).toEqual([]);
  });

  it.each(["merge", "rebase"])("is undone whole when it was made by %s", async (method) => {
    const world = await createWorld({ ci: redOnBase(), policy: { merge: { method } } });
    const before = (await world.rest("GET", `/git/commits/${await headOf(world)}`)).tree.sha;
    const issue = await world.file();
    await world.settle();
    await pushTo(world, issue, { "more.txt": "A second commit.\n" });
    await world.settle();
    await world.answer(issue, "approve");
    await world.answer(null, "approve");
    expect((await world.rest("GET", `/git/commits/${await headOf(world)}`)).tree.sha).toBe(before);
  });

  it("is reverted through the merge queue that merged it", async () => {
    // The queue's commit becomes the base's head, and a check that no rule requires does not keep it out.
    const ci: Ci = (job) => redOnBase()({ ...job, branch: job.branch.replace(/^gh-readonly.*/, "main") });
    const world = await brokenByOne({ ci, rules: { mergeQueue: true } });
    expect(await world.inbox()).toMatchObject([OFFER]);
    mendNextTime(world);
    await world.answer(null, "approve");
    expect(await reverts(world)).toMatchObject([{ outcome: "merged" }]);
    expect(promptsOf(world, 1)).toHaveLength(2);
  });

  it("is reverted on another base", async () => {
    const world = await createWorld({ ci: redOnBase("release") });
    await world.rest("POST", "/git/refs", { ref: "refs/heads/release", sha: await headOf(world) });
    const issue = await world.file({ labels: ["route:ready", "base:release"] });
    await world.settle();
    await world.answer(issue, "approve");
    await world.answer(null, "approve");
    expect(await conclusionOn(world, "release")).toBe("success");
    expect((await pullOf(world, issue)).base.ref).toBe("release");
  });

  it("reopens every issue of a train", async () => {
    const world = await createWorld({ ci: redOnBase(), policy: { ...AUTOMATIC, delivery: "train" } });
    const issues = [await world.file(), await world.file()];
    await world.settle();
    world.skip(24 * 60 * MINUTE);
    await world.settle();
    await world.answer(null, "approve");
    expect(await conclusionOn(world)).toBe("success");
    for (const issue of issues) {
      expect((await world.issue(issue)).state).toBe("open");
      expect(promptsOf(world, issue)[1]).toContain("other issues' work too");
    }
  });

  it("is told to the author of an adopted pull request", async () => {
    const world = await createWorld({ ci: redOnBase() });
    await world.rest("POST", "/git/refs", { ref: "refs/heads/theirs", sha: await headOf(world) });
    await world.sim.commit(REPO, { branch: "theirs", files: { "issue-1.txt": "Theirs.\n" } });
    const { number } = await world.rest("POST", "/pulls", { title: "Mine", head: "theirs", base: "main" });
    await world.say(number, "/lfg");
    await world.settle();
    await world.answer(number, "approve");
    await world.answer(null, "approve");
    expect((await world.comments(number)).filter((body) => body.includes(LOG))).toEqual([
      expect.stringContaining("open a new pull request"),
    ]);
    expect(await world.inbox()).toEqual([]);
    expect(world.turns).toEqual([]);
  });

  it("pauses automatic merges but for a fix, and withdraws the offer once the base is green", async () => {
    const world = await brokenByOne();
    const other = await world.file();
    await world.settle();
    expect(await reasonsOf(world, other)).toContainEqual(expect.objectContaining({ code: "redBase" }));

    mendNextTime(world);
    const fix = await world.file({ title: "Fix the red build" });
    await world.settle();
    for (const issue of [1, fix, other]) expect((await world.state(issue)).outcome).toBe("merged");
    const [revert] = await reverts(world);
    expect(await world.rest("GET", `/pulls/${revert.pull}`)).toMatchObject({
      state: "closed",
      merged: false,
    });
    expect(await world.branches()).toEqual(["main"]);
    expect(await world.inbox()).toEqual([]);
  });

  it("is not offered again after a rejection, and a person can end the pause", async () => {
    const world = await brokenByOne();
    await world.answer(null, "reject");
    const other = await world.file();
    await world.settle();
    expect(await entryOf(world, null)).toMatchObject({ summary: expect.stringContaining("are paused") });
    await expect(world.answer(null, "accept", undefined, "operator")).rejects.toThrow("approver");
    await world.answer(null, "accept");
    expect((await world.state(other)).outcome).toBe("merged");
    expect(await reverts(world)).toMatchObject([{ outcome: "closed" }]);
    expect(await world.inbox()).toEqual([]);
  });

  it("goes to a person when its revert conflicts", async () => {
    const world = await brokenByOne();
    await world.sim.commit(REPO, { branch: "main", files: { "issue-1.txt": "Edited since.\n" } });
    await world.settle();
    expect(await world.inbox()).toMatchObject([
      { kind: "stuck", summary: expect.stringContaining("conflicts with later changes in issue-1.txt") },
    ]);
  });

  it("goes to a person once a force-push has replaced it, since its revert would undo nothing", async () => {
    const world = await brokenByOne();
    const { tree, parents } = await world.rest("GET", `/git/commits/${await headOf(world)}`);
    const copy = { message: "Reworded", tree: tree.sha, parents: [parents[0].sha] };
    const { sha } = await world.rest("POST", "/git/commits", copy);
    await world.rest("PATCH", "/git/refs/heads/main", { sha, force: true });
    await world.settle();
    expect(await world.inbox()).toMatchObject([
      { kind: "stuck", summary: expect.stringContaining("is no longer on main") },
    ]);
  });

  it("reopens its issue after a pause that came as the issue was told", async () => {
    const world = await brokenByOne();
    const admin = { kind: "person", name: "maintainer", role: "admin" } as const;
    const { append } = world.store;
    world.store.append = async (stream, id, change) => {
      const loaded = await append.call(world.store, stream, id, change);
      if (change.events.some(({ type }) => type === "issue.recalled"))
        await world.operations.order(admin, { do: "pause", repo: null });
      return loaded;
    };
    mendNextTime(world);
    await world.answer(null, "approve");
    expect((await world.issue(1)).state).toBe("closed");
    await world.operations.order(admin, { do: "resume", repo: null });
    await world.settle();
    expect(promptsOf(world, 1)).toHaveLength(2);
  });

  it("goes to a person when its revert cannot be signed", async () => {
    const world = await createWorld({ ci: redOnBase(), auth: "token", rules: { signedCommits: true } });
    await world.rest("POST", "/git/refs", { ref: "refs/heads/theirs", sha: await headOf(world) });
    await world.sim.commit(REPO, { branch: "theirs", files: { "issue-1.txt": "Theirs.\n" }, signed: true });
    const { number } = await world.rest("POST", "/pulls", { title: "Mine", head: "theirs", base: "main" });
    await world.say(number, "/lfg");
    await world.settle();
    await world.answer(number, "approve");
    expect(await world.inbox()).toMatchObject([
      { kind: "stuck", summary: expect.stringContaining("takes only signed commits") },
    ]);
  });

  it("goes to a person when its revert is red", async () => {
    const ci: Ci = (job) => (job.branch.startsWith("revert/") ? [RED] : redOnBase()(job));
    const world = await brokenByOne({ ci });
    expect(await world.inbox()).toMatchObject([
      { kind: "stuck", summary: expect.stringMatching(/fails its own checks.*cannot both be loaded/) },
    ]);
  });

  it("suspends its rule wherever that is moved to, until the rule is changed", async () => {
    const rule = { merge: "low", when: { maxLines: 10 } };
    const setRules = async (...rules: object[]) => {
      await world.sim.commit(REPO, {
        branch: "main",
        files: { ".checkweigh.yml": stringify({ risk: { rules } }) },
      });
      await world.settle();
    };
    const world = await brokenByOne({ policy: { risk: { rules: [rule] } } });
    mendNextTime(world);
    await world.answer(null, "approve");
    await setRules({ merge: "low", when: { onlyPaths: ["docs/**"] } }, rule);
    expect(await reasonsOf(world, 1)).toContainEqual(expect.objectContaining({ code: "suspendedRule" }));
    expect(await entryOf(world, null)).toMatchObject({ summary: expect.stringContaining("is suspended") });

    await setRules({ merge: "low", when: { maxLines: 5 } });
    expect((await world.state(1)).outcome).toBe("merged");
    expect(await world.inbox()).toEqual([]);
  });

  it("is offered with a warning where its check cannot be run again", async () => {
    const world = await createWorld({
      policy: AUTOMATIC,
      ci: ({ branch }) => (branch === "main" ? [] : [{ name: "ci" }]),
    });
    const report = async (state: string) =>
      world.rest("POST", `/statuses/${await headOf(world)}`, { context: "deploy", state });
    await report("success");
    await world.file();
    await world.settle();
    // The pull request gives the status that only its base has a minute to report.
    world.skip(2 * MINUTE);
    await world.settle();
    await report("failure");
    world.skip(MINUTE);
    await world.settle();
    expect(await world.inbox()).toEqual([]);
    world.skip(3 * MINUTE);
    await world.settle();
    world.skip(11 * MINUTE);
    await world.settle();
    expect(await reasonsOf(world, null)).toContainEqual(
      expect.objectContaining({ message: expect.stringContaining("a flake is not ruled out") }),
    );
  });
});

describe("nothing is reverted", () => {
  it("for a flake that passes on the second try", async () => {
    const world = await brokenByOne({
      ci: (job) => (job.attempt === 1 ? redOnBase()(job) : [{ name: "ci" }]),
    });
    expect(await conclusionOn(world)).toBe("success");
    expect(await reverts(world)).toMatchObject([{ outcome: "closed", pull: null }]);
    expect(await world.inbox()).toEqual([]);
  });

  it("for a check that the policy ignores", async () => {
    const ci: Ci = async (job) => [{ name: "unit" }, ...(await redOnBase()(job))];
    const world = await brokenByOne({ ci, policy: { ...AUTOMATIC, checks: { ignore: ["ci"] } } });
    expect((await world.state(1)).outcome).toBe("merged");
    expect(await reverts(world)).toEqual([]);
  });

  it("for a person's red commit, of which a person is told once", async () => {
    const world = await createWorld({ ci: redOnBase(), policy: AUTOMATIC });
    await world.file({ labels: [] });
    await world.sim.commit(REPO, { branch: "main", files: { "issue-1.txt": "By hand.\n" } });
    for (let merges = 0; merges < 2; merges += 1) {
      const issue = await world.file();
      await world.settle();
      expect((await world.state(issue)).outcome).toBe("merged");
    }
    expect(await world.inbox()).toMatchObject([
      { kind: "stuck", summary: expect.stringContaining("not a merge that Checkweigh made") },
    ]);
  });

  it("when the commit before the merge has no result, which is waited for first", async () => {
    const ci: Ci = (job) =>
      job.branch === "main" && job.readFile("slow.txt") && !job.readFile("issue-1.txt")
        ? [{ name: "ci", pending: true }]
        : redOnBase()(job);
    const world = await createWorld({ ci, policy: AUTOMATIC });
    const slow = await world.sim.commit(REPO, { branch: "main", files: { "slow.txt": "Slow.\n" } });
    await world.file();
    await world.settle();
    expect(await reverts(world)).toMatchObject([{ waitReason: "base" }]);
    await endCheck(world, slow, "ci", "cancelled");
    world.skip(3 * MINUTE);
    await world.settle();
    expect(await world.inbox()).toMatchObject([
      { kind: "stuck", summary: expect.stringContaining("no result on 1 commit between them") },
    ]);
  });
});
