import assert from "node:assert/strict";
import { test } from "node:test";
import { parseAmount } from "../src/parse.js";

test("reads an amount as cents", () => {
  assert.equal(parseAmount(" 19.99 "), 1999);
});
