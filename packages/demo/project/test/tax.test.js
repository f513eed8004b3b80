import assert from "node:assert/strict";
import { test } from "node:test";
import { taxOn } from "../src/tax.js";

test("rounds tax to the nearest cent", () => {
  assert.equal(taxOn(1999, 8), 160);
});
