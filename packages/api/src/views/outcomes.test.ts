import { compareTrees } from "@checkweigh/domain";
import { expect, it } from "vitest";
import { outcomeViews } from "./outcomes";

function rowsOf(outcomes, actual) {
  const best = actual && compareTrees(outcomes, actual).bestMatch;
  const verdict = best
    ? { ...best, actual, diffs: best.diffs.map((diff) => ({ ...diff, weight: "critical" })) }
    : null;
  return outcomeViews(outcomes, verdict).map(({ fields }) =>
    fields.map(({ path, predicted, actual, differs }) => [path, predicted, actual, differs]),
  );
}

const landed = {
  issue: { number: 1, labels: ["route:review"], absent: { labels: ["agent001"] }, pr: { isDraft: false } },
};

it("puts a dropped write first, beside the fields that are as predicted", () => {
  expect(rowsOf([landed], { issue: { number: 1, labels: ["bug"], pr: { isDraft: false } } })).toEqual([
    [
      ["issue.labels", 'includes "route:review"', '"bug"', true],
      ["issue.labels", 'without "agent001"', '"bug"', false],
      ["issue.pr.isDraft", "false", "false", false],
    ],
  ]);
});

it("never shows a field of a missing pull request as right", () => {
  const [rows] = rowsOf([landed], { issue: { number: 1, labels: ["route:review"], pr: null } });
  expect(rows.filter(([path]) => path.startsWith("issue.pr"))).toEqual([
    ["issue.pr", '{"isDraft":false}', "null", true],
  ]);
});

it("compares each outcome, not only the one that matched", () => {
  const ended = (how) => ({ issue: { runs: { r1: how } } });
  expect(rowsOf([ended("changed"), ended("failed")], ended("failed"))).toEqual([
    [["issue.runs.r1", '"changed"', '"failed"', true]],
    [["issue.runs.r1", '"failed"', '"failed"', false]],
  ]);
});

it("finds a phase by its marker", () => {
  const phase = { marker: "m2", state: "open" };
  const [rows] = rowsOf([{ subIssues: [phase] }], {
    subIssues: [
      { number: 7, marker: "m1" },
      { number: 8, ...phase },
    ],
  });
  expect(rows).toContainEqual(["subIssues[8].state", '"open"', '"open"', false]);
});

it("has no actual value before the step is verified", () => {
  expect(rowsOf([landed], null)[0].map(([, , actual]) => actual)).toEqual([null, null, null]);
});
