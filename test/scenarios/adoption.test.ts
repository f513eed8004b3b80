import { expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { pastSecondOf, promptsOf } from "./world/reviewing";
import { approvalOn, openPullAs, refusalsOn, statusesOn, tell } from "./world/talking";
import { createWorld, REPO } from "./world/world";

const BOT = "dependabot[bot]";
const BUMP = {
  branch: "dependabot/npm_and_yarn/left-pad-2",
  files: { "version.txt": "2\n" },
  title: "Bump left-pad to 2",
};
/** Red from the bump until a caller is adapted to it. */
const ci =
  (world) =>
  ({ sha }) => {
    const has = (path) => world.sim.readFile(REPO, path, sha) !== null;
    return [
      {
        name: "ci",
        conclusion: has("version.txt") && !has("caller.txt") ? "failure" : "success",
        log: "pad is not a function",
      },
    ];
  };
const adapting = (turn) => (turn.write("caller.txt", "Adapted.\n"), { summary: "Follow the new name." });

it("repairs a listed bot's red bump on top of its commit, and merges it on approval", async () => {
  const world = await createWorld({
    policy: { adopt: { bots: ["dependabot"] }, risk: { merge: "low" } },
    agent: adapting,
  });
  world.sim.setCi(ci(world));
  const number = await openPullAs(world, BOT, BUMP);
  const theirs = (await world.rest("GET", `/pulls/${number}`)).head.sha;
  await openPullAs(world, "renovate[bot]");
  await world.settle();

  expect(promptsOf(world, number)).toEqual([
    expect.stringMatching(/someone else's pull request[^]*Bump left-pad[^]*pad is not a function/),
  ]);
  expect(await world.inbox()).toMatchObject([{ kind: "approval", issue: number, risk: "high" }]);
  const commits = await world.rest("GET", `/pulls/${number}/commits`);
  expect(commits).toMatchObject([
    { sha: theirs },
    { commit: { message: expect.stringMatching(/^Fix the failing checks/) } },
  ]);
  expect((await world.comments(number))[0]).toContain("Follow the new name.");
  const push = (await world.steps(number)).find(({ plan }) => plan.transition === "publish");
  expect(push.plan.undo.commands).toEqual([]);

  await world.answer(number, "approve");
  expect(await world.rest("GET", `/pulls/${number}`)).toMatchObject({
    merged: true,
    title: BUMP.title,
    body: "Their words.",
    labels: [],
  });
  expect(await world.branches()).toEqual([BUMP.branch, "main", "topic"]);
  expect((await world.state(number)).outcome).toBe("merged");
});

it("adopts the open ones when the policy comes to list their bot, and merges unasked by a rule that names it", async () => {
  const world = await createWorld();
  const [bump, own] = [await openPullAs(world, BOT, BUMP), await openPullAs(world, "author")];
  await world.settle();
  await world.say(own, "/lfg");
  const rules = [
    { merge: "low", when: { maxLines: 5 } },
    { merge: "low", when: { adoptedFrom: [BOT] } },
  ];
  world.sim.commit(REPO, {
    files: {
      ".checkweigh.yml": JSON.stringify({ adopt: { bots: [BOT] }, risk: { rules }, delivery: "train" }),
    },
  });
  await world.settle();
  await world.settle();

  expect((await world.state(bump)).outcome).toBe("merged");
  expect(await world.inbox()).toMatchObject([{ issue: own, risk: "high" }]);
  expect(world.turns).toEqual([]);
});

it("answers the review of a person's pull request on /lfg, and does not take their own /approve or a /reset", async () => {
  const world = await createWorld({
    policy: { merge: { countGitHubApproval: true } },
    agent: (turn) => (usualAgent(turn), { replies: [{ thread: 1, text: "Renamed." }] }),
  });
  const number = await openPullAs(world, "author");
  await world.rest("POST", `/pulls/${number}/comments`, { path: "theirs.txt", line: 1, body: "Rename it." });
  await tell(world, number, "/fix this");
  await tell(world, number, "/lfg");
  expect((await world.rest("GET", `/pulls/${number}/comments`)).at(-1).body).toContain("Renamed.");

  const approval = await approvalOn(world, number);
  await tell(world, number, approval, world.sim.addUser("author", "write"));
  await tell(world, number, "/reset");
  expect(await refusalsOn(world, number)).toEqual([
    expect.stringContaining("Have it adopted with `/lfg`"),
    expect.stringContaining("on your own pull request it takes a role"),
    expect.stringContaining("not Checkweigh's to throw away"),
  ]);
  await tell(world, number, approval);
  expect((await world.state(number)).outcome).toBe("merged");
});

it("adopts no fork's, none from the default or a protected branch, and none on a stranger's word", async () => {
  const world = await createWorld({ rules: { branch: "develop", requiredChecks: ["ci"] } });
  const stranger = world.sim.addUser("stranger", "read");
  await world.rest("POST", "/forks", {}, stranger);
  world.sim.commit("stranger/shop", { branch: "patch", files: { "x.txt": "x\n" } });
  const open = async (head, base, token) =>
    (await world.rest("POST", "/pulls", { head, base, title: "T" }, token)).number;
  const numbers = [
    await open("stranger:patch", "main", stranger),
    await openPullAs(world, "author", { branch: "develop" }),
  ];
  world.sim.commit(REPO, { files: { "ahead.txt": "x\n" } });
  numbers.push(await open("main", "develop"));
  for (const number of numbers) await world.say(number, "/lfg");
  numbers.push(await openPullAs(world, "author"));
  await tell(world, numbers[3], "/lfg", stranger);

  const reasons = ["from a fork", "is protected", "the default one", "write access"];
  for (const [index, number] of numbers.entries()) {
    expect(await refusalsOn(world, number)).toEqual([expect.stringContaining(reasons[index])]);
    expect((await world.state(number)).outcome).toBe("unstarted");
  }
});

it("leaves the branch of one that its author closes, and does not adopt an abandoned one again", async () => {
  const world = await createWorld({ policy: { adopt: { bots: [BOT] } } });
  const [closed, abandoned] = [await openPullAs(world, BOT), await openPullAs(world, BOT, BUMP)];
  await world.settle();
  await world.rest("PATCH", `/pulls/${closed}`, { state: "closed" });
  await world.operations.answer(
    { kind: "person", name: "maintainer", role: "admin" },
    { id: `issue:${REPO}:${abandoned}`, verb: "abandon" },
  );
  await world.settle();
  await pastSecondOf();
  world.sim.commit(REPO, { branch: BUMP.branch, files: { "version.txt": "3\n" }, login: BOT });
  await world.settle();

  expect([(await world.state(closed)).outcome, (await world.state(abandoned)).outcome]).toEqual([
    "closed",
    "abandoned",
  ]);
  expect(await world.branches()).toEqual([BUMP.branch, "main", "topic"]);
});

it.each([
  [{}, ""],
  [{ adoptedFrom: ["someone"], bases: ["*"] }, ""],
  [{ adoptedFrom: ["author"] }, "8"],
])("gives set-up its secrets only if the policy names the author: %j", async (secrets, length) => {
  const seen = [];
  const world = await createWorld({
    policy: { secrets, setup: ['[ -z "$KEY" ] || printf %s "${#KEY}" > seen; touch seen'] },
    files: { ".gitignore": "seen\n" },
    agent: (turn) => void seen.push(turn.read("seen")),
  });
  await world.store.setSecret(REPO, "KEY", "12345678");
  const number = await openPullAs(world, "author");
  await world.say(number, "/lfg");
  await tell(world, number, "/fix tidy up");
  expect(seen).toEqual([length]);
});

it("keeps its own merged branch while another pull request targets it", async () => {
  const world = await createWorld();
  const issue = await world.file();
  await world.settle();
  const stacked = await openPullAs(world, "author", { base: "agent001/1" });
  await world.answer(issue, "approve");
  expect((await world.state(issue)).outcome).toBe("merged");
  expect(await world.branches()).toContain("agent001/1");
  expect((await world.rest("GET", `/pulls/${stacked}`)).state).toBe("open");
});

it("pushes no merge of the old base to a pull request that is given another while its conflict is resolved", async () => {
  const world = await createWorld({
    async agent({ write }) {
      write("README.md", "Both.\n");
      await world.rest("PATCH", "/pulls/1", { base: "release" });
    },
  });
  world.sim.commit(REPO, { branch: "release", files: { "old.txt": "Old.\n" } });
  const number = await openPullAs(world, "author", { files: { "README.md": "Theirs.\n" } });
  world.sim.commit(REPO, { files: { "README.md": "Main's.\n", "unreleased.txt": "New.\n" } });
  await tell(world, number, "/lfg");

  expect(world.turns).toHaveLength(1);
  expect(await world.rest("GET", `/pulls/${number}/commits`)).toHaveLength(1);
  expect(await world.comments(number)).toContainEqual(expect.stringContaining("was given another base"));
  expect((await statusesOn(world, number))[0].body).toMatch(/Merge #1 into release(?![^]*force-push)/);
});

it("says that an adopted draft waits to be marked ready", async () => {
  const world = await createWorld();
  world.sim.commit(REPO, { branch: "topic", files: { "x.txt": "x\n" } });
  await world.rest("POST", "/pulls", { head: "topic", base: "main", title: "T", draft: true });
  await tell(world, 1, "/lfg");
  expect((await statusesOn(world, 1))[0].body).toContain("Mark it ready for review");
  expect((await world.rest("GET", "/pulls/1")).draft).toBe(true);
});
