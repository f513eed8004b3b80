import { expect, it } from "vitest";
import { landed } from "../../../test/stages";
import { sha } from "../../../test/story";
import { planReverted } from "./reverted";

const reversal = {
  pull: 2,
  revertPull: 3,
  base: "main",
  checks: ["ci"],
  failures: [],
  from: sha(1),
  to: sha(4),
};
const boarded = (train) => ({ type: "issue.boarded", train });
const merged = { type: "item.finished", outcome: "merged", notice: null };

it.each([
  ["merged", true, "An agent takes this up again"],
  ["abandoned", false, "`/lfg` starts it again"],
])("reopens an issue that ended as %s, and restarts it: %s", (outcome, restarts, says) => {
  const story = landed()
    .given({ type: "item.finished", outcome, notice: null }, { type: "issue.recalled", reversal })
    .shows({ issue: { state: "closed" } });
  const { commands, facts } = planReverted(story.input).plan;
  expect(commands.slice(0, 2)).toMatchObject([
    { kind: "github.reopenIssue" },
    { body: expect.stringContaining(says) },
  ]);
  expect(facts.some(({ type }) => type === "item.started")).toBe(restarts);
});

it.each([
  ["has gone back to an agent", [{ type: "item.moved", stage: "ready" }], "Say that #2 was reverted"],
  ["has merged in a later train", [boarded(2), merged], "Say that #2 was reverted"],
  ["merged in that train", [merged], "Reopen the issue: #2 was reverted"],
])("answers the revert of its train if it %s", (_since, events, summary) => {
  const story = landed().given(boarded(1), ...events, {
    type: "issue.recalled",
    reversal: { ...reversal, train: 1 },
  });
  expect(story.next().summary).toBe(summary);
});
