import { expect, it } from "vitest";
import { failingPart } from "./log";

const noise = (text) => Array.from({ length: 500 }, (_, index) => `${text} ${index}`);
const log = [
  ...noise("✓ reports an error for case"),
  "lint: 0 errors",
  "not ok 7 - rounds once",
  "  \u001b[31mexpected 10, got 11\u001b[0m",
  ...noise("ok"),
  "##[error]Process completed with exit code 1.",
  ...noise("cleaning up"),
]
  .map((line) => `2026-12-25T06:00:00.1234567Z ${line}\r\n`)
  .join("");

it("keeps a short log whole, without colours, timestamps or redrawn lines", () => {
  expect(failingPart("2026-12-25T06:00:00.1Z \u001b[1m10%\r100%\u001b[0m\r\ndone\n", 100)).toBe("100%\ndone");
});

it("picks the failure and the end of the failed step", () => {
  const part = failingPart(log, 600);
  expect(part).toContain("not ok 7 - rounds once\n  expected 10, got 11");
  expect(part).toMatch(/ok 499\n##\[error\]Process completed with exit code 1\.$/);
  expect(part).not.toContain("case 0");
});

it("gives the tail when nothing reads as an error", () => {
  expect(failingPart(noise("step").join("\n"), 100)).toMatch(/^…\n.*step 499$/s);
});

it.each([0, 1, 10, 80, 333, 5000])("stays within %i characters", (max) => {
  expect(failingPart(log, max).length).toBeLessThanOrEqual(max);
  expect(failingPart("error ".repeat(10_000), max).length).toBeLessThanOrEqual(max);
});
