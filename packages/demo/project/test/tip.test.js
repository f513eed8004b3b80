import assert from "node:assert/strict";
import { test } from "node:test";
import { withTip } from "../src/tip.js";

test("adds a tip, rounded to the nearest cent", () => {
  assert.equal(withTip(1005, 15), 1156);
});
