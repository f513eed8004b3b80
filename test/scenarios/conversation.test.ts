import { expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { pastSecondOf, promptsOf, pullOf } from "./world/reviewing";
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
