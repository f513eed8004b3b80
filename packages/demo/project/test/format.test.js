import assert from "node:assert/strict";
import { test } from "node:test";
import { formatAmount } from "../src/format.js";

test("shows dollars and cents", () => {
  assert.equal(formatAmount(1705), "$17.05");
});
