import { expect, it } from "vitest";
import { ActualFile } from "./compare-input";

it.each(["issue", "discussion", "train"])("reads a tree whose top is %s", (top) => {
  expect(ActualFile.parse({ [top]: { number: 1, state: "OPEN" } })).toEqual({
    [top]: { number: 1, state: "open" },
  });
});

it("refuses a node given in place of a tree", () => {
  expect(() => ActualFile.parse({ number: 1 })).toThrow("expected a state tree");
});
