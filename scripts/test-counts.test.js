import { expect, it } from "vitest";
import { countPlaywright, countSuite, countVitest } from "./test-counts.js";

const file = (status, ...tests) => ({ status, assertionResults: tests.map((status) => ({ status })) });

it("counts a file that crashed as a failure, and a file with a failed test no more than that", () => {
  const testResults = [
    file("passed", "passed", "skipped"),
    file("failed", "passed", "failed"),
    file("failed"),
  ];
  expect(countVitest({ testResults })).toEqual({ passed: 2, failed: 2, skipped: 1 });
});

it("counts Playwright's errors outside tests", () => {
  const stats = { expected: 3, unexpected: 1, flaky: 0, skipped: 2 };
  expect(countPlaywright({ stats, errors: [{}] })).toEqual({ passed: 3, failed: 2, skipped: 2 });
});

it("fails a suite that exited badly or left no report", () => {
  expect(countSuite(false, () => ({ passed: 5, failed: 0, skipped: 0 }))).toMatchObject({
    passed: 5,
    failed: 1,
  });
  expect(countSuite(true, () => JSON.parse(""))).toMatchObject({ passed: 0, failed: 1 });
});
