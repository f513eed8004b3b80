import { expect, it } from "vitest";
import { withComments } from "./line-comments";

const on = (number, text, isRemoved = false) => ({ path: "a.js", isRemoved, number, code: '  x("y")', text });

it("puts the reason first, then each written comment in order, with its place and its line", () => {
  expect(withComments("Close. ", [on(10, "Keep it.", true), on(3, " "), on(9, "Why?")])).toBe(
    'Close.\n\nOn a.js, line 9, which reads "x(\\"y\\")":\nWhy?\n\n' +
      'On a.js, removed line 10, which reads "x(\\"y\\")":\nKeep it.',
  );
  expect(withComments("", [on(1, "")])).toBe("");
});
