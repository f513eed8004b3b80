import { expect, it } from "vitest";
import { matchesName } from "./names";

it.each([
  ["codecov/patch", "Codecov/Patch", true],
  ["codecov", "codecov/patch", false],
  ["codecov/*", "codecov/patch", true],
  ["*(node *)", "test (node 20)", true],
  ["test (node 2.)", "test (node 20)", false],
  ["a*a", "a", false],
  ["a*b*b", "ab", false],
  ["*", "", true],
])("%s against %s is %s", (pattern, name, expected) => {
  expect(matchesName(pattern, name)).toBe(expected);
});
