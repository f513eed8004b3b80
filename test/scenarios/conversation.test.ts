import { expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { pastSecondOf, promptsOf, pullOf, review } from "./world/reviewing";
import { statusesOn, tell } from "./world/talking";
import { createWorld, REPO } from "./world/world";

async function landed(options) {
  const world = await createWorld(options);
  const issue = await world.file();
  await world.settle();
  const pull = (await pullOf(world, issue)).number;
  async function say(text, number = pull, token = undefined) {
    await pastSecondOf();
    await world.say(number, text, token);
    await world.settle();
  }
  const replies = async (number) =>
    (await world.comments(number)).filter((body) => body.includes("was not done"));
  return { world, issue, pull, say, replies };
}

it("takes each /fix to an agent, which is still told of the earlier requests and directions", async () => {
  const { world, issue, say } = await landed();
  const [shown] = await world.inbox();
  for (const text of [
    "/fix add a changelog entry",
    "/pivot use the parser",
    "/pivot keep it small",
    "/FIX and a test",
  ])
    await say(text);

  const prompts = promptsOf(world, issue);
  expect(prompts).toHaveLength(5);
  expect(prompts.at(-1)).toContain("1. use the parser\n2. keep it small");
  expect(prompts.at(-1)).toContain("1. maintainer: add a changelog entry\n2. maintainer: and a test");
  expect(await world.inbox()).toMatchObject([
    { kind: "approval", id: expect.not.stringMatching(`^${shown.id}$`) },
  ]);
});

it("lets a run finish when /fix comes during it, and merges nothing before the request is met", async () => {
  const world = await createWorld({
    policy: { risk: { merge: "low" } },
    async agent(turn) {
      if (turn.role === "implement" && turn.count === 1) await world.say(turn.issue, "/fix add a test");
      return usualAgent(turn);
    },
  });
  const issue = await world.file();
  await world.settle();
  expect(promptsOf(world, issue).map((prompt) => prompt.includes("a request from maintainer"))).toEqual([
    false,
    true,
  ]);
  expect(world.sim.readFile(REPO, "issue-1.txt")).toBe("Work on 1, run 2.\n");
});

it("answers a mistyped or empty command once, where it was said, and starts no run", async () => {
  const { world, issue, pull, say, replies } = await landed();
  await say("/fxi the test");
  await say("/fxi the test, I said");
  await say("/usr/bin is no command");
  await say("/hlep", pull, world.sim.addUser("outsider", "read"));
  await say("/fix", issue);

  expect(await replies(pull)).toEqual([
    expect.stringMatching(/^`\/fxi` was not done: .* takes `\/lfg`, `\/fix`/),
  ]);
  expect(await replies(issue)).toEqual([expect.stringContaining("say what to change")]);
  expect(promptsOf(world, issue)).toHaveLength(1);
});

const answering = (turn) => {
  if (turn.role !== "research") return usualAgent(turn);
  turn.write("stray.txt", "Not to be kept.\n");
  return { answer: `Because of ${turn.read("README.md").trim()}.` };
};

it("answers /ask where it was said, and leaves the branch, the status and the approval as they were", async () => {
  const { world, issue, pull, say } = await landed({ agent: answering });
  const standing = async () => [
    (await world.inbox()).map(({ id }) => id),
    (await pullOf(world, issue)).head.sha,
    await statusesOn(world, pull),
  ];
  const before = await standing();
  await say("/ask why this way?");

  expect((await world.comments(pull)).at(-1)).toContain("> why this way?\n\nBecause of # Shop.");
  expect(world.turns.at(-1)).toMatchObject({
    readOnly: true,
    prompt: expect.stringContaining("maintainer: why this way?"),
  });
  expect(await standing()).toEqual(before);
  await world.answer(issue, "approve");
  expect((await world.state(issue)).outcome).toBe("merged");
});

it("answers /ask on a stuck issue and on one that was never started, and starts neither", async () => {
  const world = await createWorld({
    agents: 1,
    policy: { limits: { failures: 1 } },
    agent: (turn) =>
      turn.role === "implement" ? { end: { status: "failed", message: "No compiler." } } : answering(turn),
  });
  const [stuck, idle] = [await world.file(), await world.file({ labels: [], body: "It hangs." })];
  await world.settle();
  const [entry] = await world.inbox();
  await world.say(idle, "/ask is it real?");
  await tell(world, stuck, "/ask what now?");

  const asked = (issue) =>
    world.turns.find((turn) => turn.issue === issue && turn.role === "research").prompt;
  expect([asked(stuck), asked(idle)]).toEqual([
    expect.stringContaining("No compiler."),
    expect.stringContaining("It hangs."),
  ]);
  for (const issue of [stuck, idle]) expect((await world.comments(issue)).at(-1)).toContain("Because of");
  expect(await world.inbox()).toMatchObject([{ id: entry.id, since: entry.since }]);
  expect(await world.state(idle)).toMatchObject({ outcome: "unstarted", agent: null, wait: null });
  expect(promptsOf(world, stuck)).toHaveLength(1);
});

it("says so, once, when the agent gives no answer", async () => {
  const { world, issue, pull, say, replies } = await landed({
    agent: (turn) =>
      turn.role === "research" ? { end: { status: "failed", message: "Crashed." } } : usualAgent(turn),
  });
  await say("/ask why?");
  expect(await replies(pull)).toEqual([expect.stringContaining("gave no answer")]);
  expect((await world.state(issue)).failures).toBe(0);
});

it("takes a mention of the App as /fix, unless it is quoted, in code, or a stranger's", async () => {
  const { world, issue, say } = await landed();
  const app = `@${world.sim.app().login.replace("[bot]", "")}`;
  await say(`> ${app} do this\n\nand \`${app}\` is its name, not ${app}-two`, issue);
  await say(`${app} do that`, issue, world.sim.addUser("outsider", "read"));
  expect(promptsOf(world, issue)).toHaveLength(1);
  await say(`${app.toUpperCase()}, add a changelog entry`);
  expect(promptsOf(world, issue).at(-1)).toContain("1. maintainer: add a changelog entry");
});

it("still answers on its pull request after the merge", async () => {
  const { world, issue, pull, say, replies } = await landed({
    agent: answering,
    policy: { risk: { merge: "low" } },
  });
  await say("/ask why this way?");
  await say("/fix one more thing");
  expect((await world.comments(pull))[1]).toContain("Because of");
  expect(await replies(pull)).toEqual([expect.stringContaining("this is closed")]);
  expect(await world.state(issue)).toMatchObject({ outcome: "merged", hold: null, agent: null });
});

it("answers /ask in its thread with no change, refuses a verdict there, and takes /fix as a review's summary", async () => {
  const { world, issue, pull } = await landed({
    agent: answering,
    policy: { merge: { countGitHubApproval: true } },
  });
  const comments = ["/ask why this line?", "/approve"].map((body) => ({
    path: "issue-1.txt",
    line: 1,
    body,
  }));
  await review(world, issue, world.sim.token, "COMMENT", { body: "", comments });
  await world.settle();
  const replies = (await world.rest("GET", `/pulls/${pull}/comments`)).filter(
    ({ in_reply_to_id }) => in_reply_to_id,
  );
  expect(replies.map(({ body }) => body)).toEqual([
    expect.stringContaining("say it in the conversation"),
    expect.stringContaining("Because of"),
  ]);
  expect(world.turns.at(-1).prompt).toContain("maintainer, on issue-1.txt:1: why this line?");
  expect(promptsOf(world, issue)).toHaveLength(1);

  await review(world, issue, world.sim.token, "COMMENT", { body: "/fix rename it" });
  await world.settle();
  expect((await world.rest("GET", `/pulls/${pull}/commits`)).at(-1).commit.message).toMatch(/^Rename it\n/);
});

it("has /fix revise a waiting proposal, and answer the agent's question", async () => {
  const world = await createWorld({
    policy: { proposal: { when: "always" } },
    agent: (turn) =>
      turn.role === "implement" && turn.count === 1 ? { question: "Which colour?" } : usualAgent(turn),
  });
  const issue = await world.file();
  await world.settle();
  await tell(world, issue, "/fix cover Windows too");
  expect((await statusesOn(world, issue))[0].body).toContain("Proposal 2 for 1.");
  await world.answer(issue, "approve");
  await tell(world, issue, "/fix use blue");
  expect(promptsOf(world, issue).at(-1)).toContain("Answer: use blue");
});

it("still shows the approver a comment that mentions the App in passing, if the agent changes nothing", async () => {
  const { world, pull, say } = await landed({
    agent: (turn) => (turn.count === 1 && turn.role === "implement" ? usualAgent(turn) : undefined),
  });
  await say(`I think @${world.sim.app().login} got this wrong.`);
  expect((await statusesOn(world, pull))[0].body).toContain("got this wrong");
});
