import { expect, it } from "vitest";
import { DEFAULT_POLICY, parsePolicy } from "./parse";

it.each([
  ["proof: false", false],
  ["proof: Off", false],
  ["proof: yes", DEFAULT_POLICY.proof],
  ["proof:", DEFAULT_POLICY.proof],
  [
    "proof: { test-files: checks }",
    { testFiles: ["checks"], quickTests: null, junit: null, minutes: 10, require: false },
  ],
])("reads %s, and reads what it prints", (text, proof) => {
  const { policy } = parsePolicy(text);
  expect(policy.proof).toEqual(proof);
  expect(parsePolicy(JSON.stringify(policy)).policy).toEqual(policy);
});

it.each([
  ["minutes: soon", 'proof.minutes must be a number, not "soon".'],
  ["junit: ../report.xml", "proof.junit must be one file inside the repository"],
  ["junit: /report.xml", "proof.junit must be one file inside the repository"],
  ["quickTests: npx jest", "proof.quickTests must hold {files}"],
  ['quickTests: sh -c "jest {files}"', "outside any quotes"],
])("names the line of %s", (line, message) => {
  expect(parsePolicy(`proof:\n  ${line}`).error).toEqual({
    line: 2,
    message: expect.stringContaining(message),
  });
});
