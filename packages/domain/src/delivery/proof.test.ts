import { expect, it } from "vitest";
import { unmetRequirement } from "./proof";
import { parsePolicy } from "../rules/policy/parse";
import { mergeRisk } from "../rules/risk/grade";

const { policy } = parsePolicy(
  "proof: { require: true }\nrisk: { rules: [{ merge: low, when: { proven: true } }] }",
);

it.each([
  ["untested", "low", []],
  ["testChanged", "high", ["high"]],
  ["settingsChanged", "high", ["high"]],
])("makes a proven change with a finding of %s a %s merge", (code, risk, required) => {
  const proof = { verdict: "proven", findings: [{ code }], trials: {}, untestedLines: 0, unreachedLines: 0 };
  expect(mergeRisk({ files: [] }, policy, { approvedOnGitHub: false, proof }).risk).toBe(risk);
  expect(unmetRequirement(policy, { report: proof }).map((finding) => finding.risk)).toEqual(required);
});
