import { expect, it } from "vitest";
import { vanished } from "./issues";

/** Newest first. */
const from = (first, count) => Array.from({ length: count }, (_, index) => first - index);
const without = (numbers, gone) => numbers.filter((number) => number !== gone);

it.each([
  ["a short list", [3, 2, 1], [4, 3, 1], [2]],
  ["a full page that an older entry moves up onto", from(100, 50), without(from(100, 51), 70), [70]],
  ["a full page on which a new entry takes its place", from(100, 50), without(from(101, 51), 70), [70]],
  ["a full page off which newer entries push others", from(100, 50), from(103, 50), []],
  ["a page that is all new", from(100, 50), from(200, 50), []],
])("finds what was deleted from %s", (_, before, now, expected) => {
  expect(vanished(before, now)).toEqual(expected);
});
