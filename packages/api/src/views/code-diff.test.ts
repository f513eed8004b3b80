import { expect, it } from "vitest";
import { changedSince, isGenerated, openFiles } from "./code-diff";

const diffOf = (shas) => ({
  files: Object.keys(shas).map((path) => ({ path, additions: 1, deletions: 0 })),
  versions: Object.values(shas).map((sha) => ({ mode: "100644", sha })),
  hunksOf: async () => Buffer.from("@@ -0,0 +1 @@\n+x\n"),
});

it("tells which files differ from an earlier change, whatever their counts", () => {
  expect(changedSince(diffOf({ a: "1", b: "2", c: "3" }), diffOf({ new: "3", a: "1", b: "9" }))).toEqual({
    files: [1, 3],
    dropped: ["c"],
  });
});

it("folds lockfiles and built files, but no test's snapshot", async () => {
  const paths = ["web/yarn.lock", "app.min.js", "src/__generated__/a/b.ts", "a.test.js.snap", "src/lock.js"];
  expect(paths.filter(isGenerated)).toEqual(paths.slice(0, 3));
  expect(Object.keys(await openFiles(diffOf({ "go.sum": "1", "main.go": "2" })))).toEqual(["2"]);
});
