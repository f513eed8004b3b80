import { expect, it } from "vitest";
import { parseHunks } from "./hunks";

it("reads lines that look like headers as content", () => {
  const lines = ["--- a/other", "+++ b/other", "+diff --git a/other b/other", "\\ No newline at end of file"];
  const [{ changes }] = parseHunks(`@@ -1 +1,2 @@\n${lines.join("\n")}\n`);
  expect(changes.map(({ type }) => type)).toEqual(["delete", "insert", "insert"]);
});

it("spells out a character that would reorder a line", () => {
  const [{ changes }] = parseHunks("@@ -0,0 +1 @@\n+if (isAdmin) \u202e{\n");
  expect(changes[0].content).toBe("if (isAdmin) \\u{202e}{");
});
