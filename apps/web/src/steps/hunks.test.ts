import { expect, it } from "vitest";
import { parseHunks } from "./hunks";

it("reads lines that look like headers as content", () => {
  const lines = ["--- a/other", "+++ b/other", "+diff --git a/other b/other", "\\ No newline at end of file"];
  const [{ changes }] = parseHunks(`@@ -1 +1,2 @@\n${lines.join("\n")}\n`);
  expect(changes.map(({ type }) => type)).toEqual(["delete", "insert", "insert"]);
});
