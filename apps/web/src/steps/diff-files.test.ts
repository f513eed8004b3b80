import { expect, it } from "vitest";
import { diffFiles } from "./diff-files";

const summary = (...lines) =>
  diffFiles(`${lines.join("\n")}\n`).map(({ path, notes, added, removed }) => [path, notes, added, removed]);

it("lists every file, also those with no lines to show", () => {
  expect(
    summary(
      ...[
        "diff --git a/logo.png b/logo.png",
        "new file mode 100644",
        "GIT binary patch",
        "literal 1",
        "IcmZPo000310RR91",
        "",
      ],
      ...["diff --git a/run.sh b/run.sh", "old mode 100644", "new mode 100755"],
      ...[
        "diff --git a/old.js b/src/new.js",
        "similarity index 100%",
        "rename from old.js",
        "rename to src/new.js",
      ],
      ...[
        "diff --git a/my b/notes.md b/my b/notes.md",
        "--- a/my b/notes.md",
        "+++ b/my b/notes.md",
        "@@ -1 +1 @@",
        "-a",
        "+b",
      ],
    ),
  ).toEqual([
    ["logo.png", ["added", "binary"], 0, 0],
    ["run.sh", ["mode 100644 → 100755"], 0, 0],
    ["src/new.js", ["renamed from old.js"], 0, 0],
    ["my b/notes.md", [], 1, 1],
  ]);
});

it("reads lines that look like headers as content", () => {
  expect(
    summary(
      "diff --git a/a b/a",
      "--- a/a",
      "+++ b/a",
      "@@ -1 +1,2 @@",
      "--- a/other",
      "+++ b/other",
      "+diff --git a/other b/other",
      "\\ No newline at end of file",
    ),
  ).toEqual([["a", [], 2, 1]]);
});
