import { expect, it } from "vitest";
import { DEFAULT_POLICY } from "../policy/parse";
import { confidenceFrom, judge } from "./verdict";

const lenient = { ...DEFAULT_POLICY, verify: { ...DEFAULT_POLICY.verify, warnBelowConfidence: 0.8 } };
const actual = {
  issue: {
    number: 1,
    state: "open",
    labels: [],
    assignees: [],
    iteration: 1,
    head: { sha: "a" },
    pr: { state: "open" },
  },
};

function statusOf(issue, { confidence = 0.5, policy = lenient, byPerson = false, waived = [] } = {}) {
  const step = { plan: { outcomes: issue ? [{ issue }] : [], commands: [] }, progress: [], confidence };
  return judge(step, actual, policy, () => byPerson, waived).status;
}

it.each([
  ["a match", { state: "open" }, {}, "verified"],
  ["no prediction", null, {}, "diverged"],
  ["a missing label", { labels: ["a"] }, {}, "diverged"],
  ["a label that a person removed", { labels: ["a"] }, { byPerson: true }, "overtaken"],
  ["a non-critical field", { assignees: ["a"] }, {}, "unverified"],
  ["a non-critical field beside a critical one", { assignees: ["a"], labels: ["a"] }, {}, "diverged"],
  ["an agent's field at low confidence", { iteration: 2 }, {}, "unverified"],
  ["an agent's field at high confidence", { iteration: 2 }, { confidence: 0.9 }, "diverged"],
  ["an agent's field by default", { iteration: 2 }, { policy: DEFAULT_POLICY }, "diverged"],
  ["a push at low confidence", { head: { sha: "b" } }, {}, "diverged"],
  ["a merge at low confidence", { pr: { state: "merged" } }, {}, "diverged"],
  ["a close at low confidence", { state: "closed" }, {}, "diverged"],
  ["a waived field", { labels: ["a"] }, { waived: ["issue.labels"] }, "unverified"],
  ["a waived push", { head: { sha: "b" } }, { waived: ["issue.head.sha"] }, "diverged"],
  ["a waived close", { state: "closed" }, { waived: ["issue.state"] }, "diverged"],
])("judges %s", (_, expected, options, status) => {
  expect(statusOf(expected, options)).toBe(status);
});

it("takes confidence from the record", () => {
  expect(confidenceFrom({ asPredicted: 0, total: 0 })).toBe(0.5);
  expect(confidenceFrom({ asPredicted: 8, total: 8 })).toBe(0.9);
});
