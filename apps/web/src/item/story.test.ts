import { expect, it } from "vitest";
import { storyOf } from "./story";

const at = (second) => new Date(second * 1000).toISOString();
const steps = [5, 3].map((second) => ({ id: `step ${second}`, plannedAt: at(second) }));
const decisions = [1, 3, 4].map((second) => ({ did: `decision ${second}`, at: at(second) }));
const order = (hasOlderSteps) =>
  storyOf(steps, decisions, hasOlderSteps).map(({ step, decision }) => step?.id ?? decision.did);

it("puts decisions among the steps, and keeps back those from before the steps that are loaded", () => {
  expect(order(false)).toEqual(["step 5", "decision 4", "step 3", "decision 3", "decision 1"]);
  expect(order(true)).toEqual(["step 5", "decision 4", "step 3", "decision 3"]);
});

it("puts a merge after the approval that it waited for, and a rejected plan before its rejection", () => {
  const step = { id: "merge", plannedAt: at(1), endedAt: at(9), decidedBy: "admin" };
  const first = (status) => storyOf([{ ...step, status }], [{ at: at(8) }], false)[0];
  expect(first("verified")).toHaveProperty("step");
  expect(first("rejected")).toHaveProperty("decision");
});
