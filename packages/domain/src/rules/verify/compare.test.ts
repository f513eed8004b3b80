import { describe, expect, it } from "vitest";
import { compareTrees } from "./compare";

const diffs = (expected, actual) => compareTrees([expected], actual).bestMatch.diffs;
const nest = (field, value) => ({
  issue: field.split(".").reduceRight((inner, key) => ({ [key]: inner }), value),
});

describe("compareTrees", () => {
  it.each([
    // field, expected, accepted, rejected, comparison
    ["state", "open", "open", "closed", "exact"],
    ["projectStatus", null, null, "Done", "exact"],
    ["projectStatus", "In progress", "In progress", "In Progress", "exact"],
    ["iteration", 2, 3, 1, "gte"],
    ["failures", 2, 0, 3, "exact"],
    ["labels", ["Bug"], ["x", "bug"], ["x"], "superset"],
    ["assignees", ["maintainer"], ["Maintainer"], [], "superset"],
    ["markers", ["a"], ["a", "b"], ["A"], "superset"],
    ["reactions", ["1"], ["2", "1"], [], "superset"],
    ["blockedBy", [4], [4, 5], [5], "superset"],
    ["hasBranch", true, true, false, "exact"],
    ["hasPR", true, true, false, "exact"],
    ["head.parents", ["a", "b"], ["a", "b"], ["b", "a"], "exact"],
    ["pr.isDraft", false, false, true, "exact"],
    ["pr.reviewers", ["Reviewer"], ["reviewer", "x"], [], "superset"],
    ["pr.checkIds", ["1"], ["1", "2"], ["2"], "superset"],
    ["runs.labels", "done", "done", "failed", "exact"],
    ["body.hasHistory", true, true, false, "exact"],
    ["body.todoStats.total", 2, 3, 1, "gte"],
    ["body.todoStats.completed", 2, 2, 1, "gte"],
    ["body.todoStats.uncheckedNonManual", 2, 1, 3, "lte"],
    ["body.questionStats.answered", 1, 2, 0, "gte"],
    ["colour", "red", "red", "blue", "exact"],
  ])("compares %s", (field, expected, accepted, actual, comparison) => {
    expect(diffs(nest(field, expected), nest(field, accepted))).toEqual([]);
    expect(diffs(nest(field, expected), nest(field, actual))).toEqual([
      { path: `issue.${field}`, expected, actual, comparison },
    ]);
  });

  it("takes false flags, a null pull request and null stats as no prediction", () => {
    const expected = { hasBranch: false, hasPR: false, pr: null, body: { hasTodos: false, todoStats: null } };
    const actual = {
      hasBranch: true,
      hasPR: true,
      pr: {},
      body: { hasTodos: true, todoStats: { total: 1 } },
    };
    expect(diffs({ issue: expected }, { issue: actual })).toEqual([]);
  });

  it("reports a missing pull request or issue once", () => {
    const expected = { issue: { pr: { state: "open", isDraft: true } } };
    expect(diffs(expected, { issue: { pr: null } })).toMatchObject([{ path: "issue.pr", actual: null }]);
    expect(diffs(expected, {})).toMatchObject([{ path: "issue", actual: null }]);
  });

  it("matches a history entry by the start of its action", () => {
    const entries = (action) => nest("body.historyEntries", [{ iteration: 1, phase: "iterate", action }]);
    expect(diffs(entries("Started"), entries("Started iteration"))).toEqual([]);
    expect(diffs(entries("Started"), entries("Pushed"))).toEqual([
      {
        path: "issue.body.historyEntries[iter=1,phase=iterate]",
        expected: "Started",
        actual: ["Pushed"],
        comparison: "history_entry",
      },
    ]);
  });

  it("checks what must be absent", () => {
    const expected = {
      issue: { absent: { labels: ["ready"], hasBranch: true }, pr: { absent: { checkIds: ["1"] } } },
    };
    expect(
      diffs(expected, { issue: { labels: ["bug"], hasBranch: false, pr: { checkIds: ["2"] } } }),
    ).toEqual([]);
    expect(
      diffs(expected, { issue: { labels: ["Ready"], hasBranch: true, pr: { checkIds: ["1"] } } }),
    ).toEqual([
      { path: "issue.labels", expected: ["ready"], actual: ["Ready"], comparison: "absent" },
      { path: "issue.hasBranch", expected: true, actual: true, comparison: "absent" },
      { path: "issue.pr.checkIds", expected: ["1"], actual: ["1"], comparison: "absent" },
    ]);
  });

  it("finds sub-issues by number, else by marker, and allows others", () => {
    const actual = { subIssues: [{ number: 9 }, { number: 8, marker: "m", state: "open" }, { number: 7 }] };
    const subIssues = [
      { number: 7, body: { hasHistory: true } },
      { marker: "m", state: "closed" },
      { marker: "n" },
    ];
    expect(diffs({ subIssues }, actual).map(({ path }) => path)).toEqual([
      "subIssues[7].body.hasHistory",
      "subIssues[8].state",
      "subIssues[n]",
    ]);
  });

  it("passes on any outcome, else names the nearest", () => {
    const outcomes = [{ issue: { state: "closed", iteration: 5 } }, { issue: { iteration: 2 } }];
    expect(compareTrees(outcomes, { issue: { state: "open", iteration: 2 } })).toEqual({
      pass: true,
      matchedOutcomeIndex: 1,
      bestMatch: { outcomeIndex: 1, diffs: [] },
    });
    expect(compareTrees(outcomes, { issue: { state: "open", iteration: 1 } })).toMatchObject({
      pass: false,
      matchedOutcomeIndex: null,
      bestMatch: { outcomeIndex: 1 },
    });
  });

  it("fails when nothing was predicted", () => {
    expect(compareTrees([], { issue: {} }).pass).toBe(false);
  });
});
