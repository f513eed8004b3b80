import { expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { openDiscussion, post } from "./world/discussions";
import { pullOf, requestsOf, review } from "./world/reviewing";
import { createWorld, REPO, type World } from "./world/world";

async function order(world: World, issue: number, text: string, token?: string): Promise<void> {
  await world.say(issue, text, token);
  await world.settle();
}

it.each(["app", "token"] as const)(
  "a new server answers no command again and makes no item, but hears a new one (%s)",
  async (auth) => {
    const agent = ({ role }) =>
      ({
        research: { answer: "Yes." },
        plan: { issues: [{ title: "One" }] },
        implement: { question: "Which?" },
      })[role];
    const earlier = await createWorld({ auth, agent });
    const outsider = earlier.sim.addUser("outsider", "read");
    const { id } = await openDiscussion(earlier, "/research is it so?");
    await post(earlier, id, "/plan");
    const [commanded, labelled] = [await earlier.file({ labels: [] }), await earlier.file()];
    for (const text of ["/lfg", "/lfg"]) await order(earlier, commanded, text, outsider);
    for (const text of ["/retry", "/lfg", "/pivot left", "/reset"]) await order(earlier, commanded, text);
    await order(earlier, labelled, "/stop");
    const comments = await earlier.comments(commanded);

    const world = await createWorld({ auth, agent, sim: earlier.sim });
    await world.settle();
    expect(world.turns).toEqual([]);
    expect(await world.comments(commanded)).toEqual(comments);
    expect((await world.store.items({ limit: 10 })).rows).toEqual([]);

    await post(world, id, "/research and now?");
    await order(world, commanded, "/lfg");
    expect(world.turns.map(({ role }) => role).sort()).toEqual(["implement", "research", "triage"]);
    expect((await world.comments(commanded)).filter((text) => text.includes("was not done"))).toHaveLength(2);
  },
);

it("a new server takes an answer in a discussion as enough, with no reaction", async () => {
  const agent = () => ({ answer: "Yes." });
  const earlier = await createWorld({ agent });
  earlier.sim.inject({ graphql: "addReaction", effect: { status: 422 }, times: 2 });
  const { id, number } = await openDiscussion(earlier, "/research is it so?");
  await post(earlier, id, "/research and why?");
  await earlier.settle();
  const { discussion } = await earlier.engine.forge.repo(REPO).readDiscussion(number);
  expect([discussion, ...discussion.comments].map(({ viewerReacted }) => viewerReacted)).toEqual(
    Array(4).fill(false),
  );

  const world = await createWorld({ agent, sim: earlier.sim });
  await world.settle();
  expect(world.turns).toEqual([]);
});

it("a new server follows the phases that were filed, and closes their parent", async () => {
  const options = {
    policy: { proposal: { when: "never" } },
    agent: (turn) =>
      turn.role === "triage" ? { size: "large", phases: [{ title: "A" }, { title: "B" }] } : usualAgent(turn),
  };
  const earlier = await createWorld(options);
  const parent = await earlier.file();
  await earlier.settle();

  const world = await createWorld({ ...options, sim: earlier.sim });
  await world.settle();
  expect(await world.rest("GET", `/issues/${parent}/sub_issues`)).toHaveLength(2);
  expect(world.turns).toEqual([]);

  for (const phase of [2, 3]) await world.rest("PATCH", `/issues/${phase}`, { state: "closed" });
  await world.settle();
  expect((await world.issue(parent)).state).toBe("closed");
});

it("a new server leaves a review that was answered, and answers what is added to its thread", async () => {
  const earlier = await createWorld();
  const reviewer = earlier.sim.addUser("reviewer", "write");
  const issue = await earlier.file();
  await earlier.settle();
  const comments = [{ path: "issue-1.txt", line: 1, body: "Use tabs." }];
  await review(earlier, issue, reviewer, "REQUEST_CHANGES", { comments });
  await earlier.settle();

  const world = await createWorld({ sim: earlier.sim });
  world.skip(1000);
  await order(world, issue, "/lfg");
  expect(world.turns).toEqual([]);

  const path = `/pulls/${(await pullOf(world, issue)).number}/comments`;
  for (const body of ["And spaces.", "And neither."]) {
    const [first] = await world.rest("GET", path);
    await world.rest("POST", `${path}/${first.id}/replies`, { body }, reviewer);
    await world.store.wake([{ id: `issue:${REPO}:${issue}` }]);
    await world.settle();
    expect(requestsOf(world, issue).at(-1)).toContain(body);
    expect(requestsOf(world, issue).at(-1)).not.toContain("Use tabs.");
    expect((await world.rest("GET", path)).at(-1).body).toContain("The agent");
  }
});

it("a command whose step was cut short after its reaction still takes effect", async () => {
  const world = await createWorld({ policy: { risk: { closePull: "low", deleteBranch: "low" } } });
  const issue = await world.file();
  await world.settle();
  world.sim.inject({ method: "PATCH", path: "/repos/*/*/pulls/*", effect: "drop" });
  world.sim.inject({ method: "DELETE", path: /labels/, effect: "drop" });
  await order(world, issue, "/reset");
  expect(await world.inbox()).toMatchObject([{ kind: "diverged" }]);

  await world.answer(issue, "retry");
  expect(await world.trail(issue)).toContain("reset: verified");
});
