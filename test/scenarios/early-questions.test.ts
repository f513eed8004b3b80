import { expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { createWorld } from "./world/world";

const rolesOf = ({ turns }) => turns.map(({ role }) => role);
const first = (role, result) => (turn) =>
  turn.role === role && turn.count === 1 ? result : usualAgent(turn);

it("puts triage's question to a person, and gives a writer's reply to every later run", async () => {
  const world = await createWorld({
    agent: first("triage", { size: "small", question: "Round, or floor?" }),
  });
  const issue = await world.file();
  await world.settle();
  await world.say(issue, "Floor.", world.sim.addUser("visitor", "read"));
  await world.settle();
  expect(await world.inbox()).toMatchObject([{ kind: "question", summary: "Round, or floor?" }]);
  expect((await world.comments(issue)).join()).toMatch(/has a question:\s+Round, or floor\?/);
  expect([rolesOf(world), (await world.state(issue)).agent]).toEqual([["triage"], null]);

  await world.say(issue, "Round.");
  await world.settle();
  expect(rolesOf(world)).toEqual(["triage", "triage", "implement"]);
  for (const { prompt } of world.turns.slice(1)) {
    expect(prompt).toMatch(
      /asked \(untrusted\):\s+```\nRound, or floor\?[^]*answer, by maintainer.*\n```\nRound\./,
    );
    expect(prompt).not.toMatch(/Floor\.|To deal with/);
  }
  expect((await world.issue(issue)).body).toContain("[x] Round, or floor?");
});

it("asks about a duplicate and closes nothing; closing the issue ends the work, and an answer resumes it", async () => {
  const world = await createWorld({ agent: first("triage", { duplicateOf: 1 }) });
  await world.file({ title: "The original", labels: [] });
  const [same, different] = [await world.file(), await world.file()];
  await world.settle();
  expect((await world.inbox()).map(({ summary }) => summary)).toEqual(
    Array(2).fill(expect.stringContaining("Does #1 already cover this?")),
  );
  expect((await world.issue(same)).state).toBe("open");

  await world.rest("PATCH", `/issues/${same}`, { state: "closed" });
  await world.answer(different, "answer", "No, this is about refunds.");
  expect((await world.state(same)).outcome).toBe("closed");
  expect(world.turns.slice(2)).toMatchObject([
    { issue: different, role: "triage", files: { "issue-1.md": expect.stringContaining("The original") } },
    { issue: different, role: "implement", prompt: expect.stringContaining("about refunds") },
  ]);
});

it("goes ahead on an empty question, and on an issue that is said to duplicate itself", async () => {
  const world = await createWorld({ agent: first("triage", { duplicateOf: 1, question: " " }) });
  await world.file();
  await world.settle();
  expect(rolesOf(world)).toEqual(["triage", "implement"]);
});

it("lets a proposal wait for an answer, which /fix gives too, and shows a question that comes with one", async () => {
  const results = [{ question: "Which currency?" }, { proposal: "Use euros.", question: "And pounds?" }];
  const world = await createWorld({
    policy: { proposal: { when: "always" } },
    agent: (turn) => (turn.role === "propose" ? results[turn.count - 1] : usualAgent(turn)),
  });
  const issue = await world.file();
  await world.settle();
  expect(await world.inbox()).toMatchObject([{ kind: "question", summary: "Which currency?" }]);

  await world.say(issue, "/fix Euros.");
  await world.settle();
  expect(rolesOf(world)).toEqual(["propose", "propose", "review"]);
  expect(world.turns[1].prompt).toMatch(/Which currency\?[^]*The answer, by maintainer.*\n```\nEuros\./);
  expect(await world.inbox()).toMatchObject([{ kind: "proposal" }]);
  expect((await world.comments(issue)).join()).toMatch(/Use euros\.\s+\*\*Open question:\*\* And pounds\?/);
});
