import { expect, it } from "vitest";
import { ITEM_KINDS, kindOf, parseItemId } from "./kinds";

it("lists each kind under its own name", () => {
  expect(ITEM_KINDS.map((kind) => kindOf({ kind }).name)).toEqual(ITEM_KINDS);
});

it.each(["errand:acme/shop:1", "constructor:acme/shop:1", "issue:acme/shop:0", "issue:shop:1"])(
  "refuses the id %s",
  (id) => {
    expect(() => parseItemId(id)).toThrow("One looks like issue:owner/name:123.");
  },
);
