import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { root } from "./run.js";
import { LONG_TESTS } from "./test-sets.js";

it("names only files that exist, so that a renamed long test does not join the quick ones unseen", () => {
  expect(LONG_TESTS.filter((path) => !existsSync(join(root, path)))).toEqual([]);
});
