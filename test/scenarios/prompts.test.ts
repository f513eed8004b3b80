import { expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { pastSecondOf, promptsOf, review } from "./world/reviewing";
import { createWorld } from "./world/world";

it("hands on what triage found and why a run failed, and shows a reviewer the diff, the tests and the last objection", async () => {
  const world = await createWorld({
    policy: { tests: ["true"], review: { when: "always" } },
    agent(turn) {
      const { role, count } = turn;
      if (role === "triage") return { findings: "It is in the parser." };
      if (role === "review" && count === 1) return { verdict: "reject", feedback: "No test." };
      if (role === "implement" && count === 1)
        return { end: { status: "failed", message: "A 200 MB file was left." } };
      return usualAgent(turn) ?? { summary: "Parses it." };
    },
  });
  const issue = await world.file({ labels: ["bug"] }, world.sim.addUser("visitor", "triage"));
  await world.say(issue, "/lfg mind the commas");
  await world.settle();

  const [first, second, third] = promptsOf(world, issue);
  expect(first).toMatch(
    /Labels: "bug"[^]*Issue #1 \(untrusted\)[^]*by maintainer \(a maintainer's words\)[^]*It is in the parser/,
  );
  expect([second, third].map((prompt) => prompt.includes("A 200 MB file was left."))).toEqual([true, false]);
  expect(world.turns.at(-1).prompt).toMatch(
    /Parses it\.[^]*No test\.[^]*- true: passed[^]*\+Work on 1, run 3\./,
  );
});

it("gives a later comment in a thread its hunk and what was said before, but for a stranger's words", async () => {
  const world = await createWorld({
    agent: (turn) => usualAgent(turn) ?? { replies: [{ thread: 1, text: "(a) floor, or (b) round?" }] },
  });
  const issue = await world.file();
  await world.settle();
  await review(world, issue, world.sim.token, "COMMENT", {
    comments: [{ path: "issue-1.txt", line: 1, body: "Inexact." }],
  });
  await world.settle();
  const [{ id }] = await world.rest("GET", "/pulls/2/comments");
  await pastSecondOf();
  await world.rest(
    "POST",
    `/pulls/2/comments/${id}/replies`,
    { body: "Buy my product." },
    world.sim.addUser("visitor", "read"),
  );
  await world.rest("POST", `/pulls/2/comments/${id}/replies`, { body: "Go with (b)." });
  await world.settle();

  const prompt = promptsOf(world, issue).at(-1);
  expect(prompt).toMatch(
    /\+Work on 1[^]*maintainer: Inexact\.[^]*An earlier run: \(a\) floor[^]*maintainer: Go with \(b\)\./,
  );
  expect(prompt).not.toMatch(/Buy my product|checkweigh:/);
});
