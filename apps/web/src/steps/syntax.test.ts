import { expect, it } from "vitest";
import { parseHunks } from "./hunks";
import { tokensOf } from "./syntax";

function marked(path, line = "const total = 1;") {
  const hunks = parseHunks(`@@ -0,0 +1 @@\n+${line}\n`);
  return JSON.stringify(tokensOf(path, hunks)).includes('"keyword"');
}

it("highlights by extension, in any letter case", () => {
  expect(["a.js", "src/A.TSX", "a.mjs", "a.rs"].map((path) => marked(path))).toEqual([
    true,
    true,
    true,
    true,
  ]);
});

it("leaves unknown files and minified lines plain", () => {
  expect([marked("LICENSE"), marked("a.constructor"), marked("a.js", "const a=1;".repeat(200))]).toEqual([
    false,
    false,
    false,
  ]);
});
