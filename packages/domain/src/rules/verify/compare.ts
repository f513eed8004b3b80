import { compareNode } from "./compare-node";
import type { FieldDiff, StateTree, TreeNode, VerifyResult } from "./tree";

/** Passes if any outcome matches. The best match is the first with the fewest diffs. */
export function compareTrees(outcomes: StateTree[], actual: StateTree): VerifyResult {
  const matches = outcomes.map((outcome, outcomeIndex) => ({
    outcomeIndex,
    diffs: compareTree(outcome, actual),
  }));
  if (matches.length === 0) {
    const nothingPredicted: FieldDiff = { path: "outcomes", expected: 1, actual: 0, comparison: "gte" };
    return {
      pass: false,
      matchedOutcomeIndex: null,
      bestMatch: { outcomeIndex: 0, diffs: [nothingPredicted] },
    };
  }
  const bestMatch = matches.reduce((best, match) => (match.diffs.length < best.diffs.length ? match : best));
  const pass = bestMatch.diffs.length === 0;
  return { pass, matchedOutcomeIndex: pass ? bestMatch.outcomeIndex : null, bestMatch };
}

function compareTree({ subIssues = [], ...expected }: StateTree, actual: StateTree): FieldDiff[] {
  return [
    ...compareNode(expected, actual),
    ...subIssues.flatMap((subIssue, index) => compareSubIssue(subIssue, index, actual.subIssues ?? [])),
  ];
}

/** A sub-issue is found by its number, else by its marker, else by its place in the list. */
function compareSubIssue(expected: TreeNode, index: number, all: TreeNode[]): FieldDiff[] {
  const key = expected.number === undefined ? "marker" : "number";
  const id = expected[key];
  const actual = id === undefined ? all[index] : all.find((subIssue) => subIssue[key] === id);
  const path = `subIssues[${actual?.number ?? id ?? index}]`;
  if (!actual) return [{ path, expected: "exists", actual: "missing", comparison: "exact" }];
  return compareNode(expected, actual, path);
}
