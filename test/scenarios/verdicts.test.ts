import { expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { promptsOf, pullOf, pushTo, review, waitOf } from "./world/reviewing";
import { approvalOn, giveRole, openPullAs, refusalsOn, statusesOn, tell } from "./world/talking";
import { createWorld } from "./world/world";

const COUNTS = { merge: { countGitHubApproval: true } };

async function offered(options = { policy: COUNTS }) {
  const world = await createWorld(options);
  const issue = await world.file();
  await world.settle();
  const outcome = async () => (await world.state(issue)).outcome;
  return { world, issue, pull: 2, outcome };
}

it("merges on a writer's /approve where their approval on GitHub would count, and records who gave it", async () => {
  const { world, issue, outcome } = await offered();
  await tell(world, issue, "/APPROVE\r\nRead it twice.");
  expect(await outcome()).toBe("merged");
  const merge = (await world.steps(issue)).find(({ plan }) => plan.transition === "merge");
  expect(merge.decision).toMatchObject({ by: "maintainer", reason: "Read it twice." });
});

it("otherwise takes the role that the plan needs, by account and not by name", async () => {
  const { world, pull, outcome } = await offered({});
  const [entry] = await world.inbox();
  const [ops, lead, namesake] = ["ops", "lead", "namesake"].map((login) =>
    world.sim.addUser(login, login === "lead" ? "read" : "write"),
  );
  await Promise.all([
    giveRole(world, "ops", "operator"),
    giveRole(world, "lead", "approver"),
    giveRole(world, "namesake", "admin"),
  ]);
  await world.store.prisma.account.update({ where: { id: "namesake" }, data: { accountId: "1" } });

  for (const token of [undefined, ops, namesake]) await tell(world, pull, "/approve", token);
  expect(await refusalsOn(world, pull)).toEqual([
    expect.stringContaining("takes a role in Checkweigh"),
    "that takes the approver role.",
    expect.stringContaining("takes a role in Checkweigh"),
  ]);
  expect(await world.inbox()).toMatchObject([{ id: entry.id }]);

  await tell(world, pull, "/approve", lead);
  expect(await outcome()).toBe("merged");
});

it("approves nothing on an /approve written before a later push, and then wants the commit named", async () => {
  const { world, issue, pull, outcome } = await offered();
  const earlier = await approvalOn(world, pull);
  await world.say(pull, "/approve");
  await pushTo(world, issue, { "late.txt": "Late.\n" });
  await world.settle();
  for (const text of ["/approve", earlier, "/approve cancel"]) await tell(world, pull, text);

  expect(await outcome()).toBeNull();
  expect(await refusalsOn(world, pull)).toEqual([
    expect.stringMatching(/written before the status showed|nothing here waits/),
    expect.stringContaining("more than one plan has been shown"),
    expect.stringContaining("not what waits now"),
    expect.stringContaining("not what waits now"),
  ]);
  await tell(world, pull, `/approve ${(await pullOf(world, issue)).head.sha}`);
  expect(await outcome()).toBe("merged");
});

it("approves nothing on a stranger's, a bot's, a quoted or an edited /approve", async () => {
  const { world, pull, outcome } = await offered();
  await tell(world, pull, "/approve", world.sim.addUser("stranger", "read"));
  await tell(world, pull, "/approve", world.sim.addUser("helper[bot]", "write"));
  await tell(world, 1, "> /approve");
  const { id } = await tell(world, 1, "Nearly.");
  await world.rest("PATCH", `/issues/comments/${id}`, { body: "/approve" });
  await tell(world, 1, "Edited that.");

  expect(await outcome()).toBeNull();
  expect([...(await refusalsOn(world, pull)), ...(await refusalsOn(world, 1))]).toEqual([
    "it takes write access to this repository.",
    expect.stringContaining("an edited comment never counts"),
  ]);
});

it("starts and approves nothing on what an agent quotes, even when we write as the maintainer", async () => {
  const said = "/approve\n\n/fix again\n\n/ask again";
  const results = { implement: { summary: said }, research: { answer: said } };
  const { world, issue, pull, outcome } = await offered({
    policy: COUNTS,
    auth: "token",
    agent: (turn) => usualAgent(turn) ?? results[turn.role],
  });
  await tell(world, pull, "/ask /approve");
  await tell(world, pull, "/fix again", world.sim.addUser("helper[bot]", "write"));

  expect(await outcome()).toBeNull();
  expect(world.turns.map(({ role }) => role)).toEqual(["triage", "implement", "research"]);
  expect(await refusalsOn(world, pull)).toEqual([]);
  expect((await waitOf(world, issue)).reason).toBe("approval");
});

it("never decides a Critical plan", async () => {
  const { world, pull, outcome } = await offered({ policy: { ...COUNTS, risk: { merge: "critical" } } });
  await giveRole(world, "maintainer", "admin");
  expect((await statusesOn(world, pull))[0].body).not.toContain("/approve");
  await tell(world, pull, "/approve");
  expect(await outcome()).toBeNull();
  expect(await refusalsOn(world, pull)).toEqual([expect.stringContaining("Critical")]);
});

it("lets a writer approve over their own remark, and not over another's", async () => {
  const { world, pull, outcome } = await offered();
  const colleague = world.sim.addUser("colleague", "write");
  await tell(world, pull, "Not sure about the name.", colleague);
  const approval = await approvalOn(world, pull);
  await tell(world, pull, approval);
  expect(await outcome()).toBeNull();
  await tell(world, pull, approval, colleague);
  expect(await outcome()).toBe("merged");
});

it("sends the reason of a /reject to an agent, and takes it before an /approve beside it", async () => {
  const { world, issue, pull, outcome } = await offered();
  await world.say(pull, "/approve");
  await tell(world, pull, "/reject use the existing parser");
  expect(await outcome()).toBeNull();
  expect(promptsOf(world, issue).at(-1)).toContain("use the existing parser");
});

it("counts a /reject that decided nothing as an objection to an automatic merge", async () => {
  const { world, issue, pull } = await offered({
    policy: { risk: { merge: "low" } },
    rules: { requiredReviews: 1 },
  });
  await tell(world, pull, "/reject not this week");
  await review(world, issue, world.sim.addUser("colleague", "write"), "APPROVE");
  await world.settle();
  expect(await world.inbox()).toMatchObject([{ kind: "approval", risk: "high" }]);
  expect((await statusesOn(world, pull))[0].body).toContain("not this week");
});

it("shows a proposal with its reviews, and has it revised and approved from the issue", async () => {
  const { world, issue } = await offered({ policy: { proposal: { when: "always" } } });
  await giveRole(world, "maintainer", "approver");
  expect((await statusesOn(world, issue))[0].body).toMatch(/Proposal 1 for 1\.[^]*✅ Approved \(general\)/);
  const first = await approvalOn(world, issue);

  await tell(world, issue, "/reject smaller, please");
  await tell(world, issue, first);
  expect((await statusesOn(world, issue))[0].body).toContain("Proposal 2 for 1.");
  expect(promptsOf(world, issue)).toEqual([]);
  await tell(world, issue, await approvalOn(world, issue));
  expect(promptsOf(world, issue)).toEqual([expect.stringContaining("Proposal 2 for 1.")]);
});

it("decides a train on its own pull request", async () => {
  const { world, outcome } = await offered({
    policy: { ...COUNTS, delivery: "train", train: { minutes: 0.01 } },
  });
  world.skip(60_000);
  await world.settle();
  await tell(world, 3, await approvalOn(world, 3));
  expect(await outcome()).toBe("merged");
});

it("says nothing to an /approve where it is not at work, which may be another bot's", async () => {
  const world = await createWorld();
  await tell(world, await world.file({ labels: [] }), "/approve");
  await tell(world, await openPullAs(world, "author"), "/approve");
  expect(await world.rest("GET", "/issues/comments")).toHaveLength(2);
});
