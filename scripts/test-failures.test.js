import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { root } from "./run.js";
import { failuresIn } from "./test-failures.js";

it("names each failure of both runners, and a file that crashed", () => {
  const reports = mkdtempSync(join(tmpdir(), "reports-"));
  onTestFinished(() => rmSync(reports, { recursive: true }));
  expect(failuresIn(reports)).toEqual([]);

  const adds = { status: "failed", fullName: "adds", failureMessages: ["1 is not 2"] };
  const testResults = [
    { name: join(root, "a.test.ts"), status: "failed", assertionResults: [{ status: "passed" }, adds] },
    { name: join(root, "b.test.ts"), status: "failed", message: "No such module", assertionResults: [] },
  ];
  const tests = [{ results: [{ error: { message: "Not visible" } }] }];
  const specs = [{ ok: true }, { ok: false, file: "c.spec.ts", title: "opens", tests }];
  writeFileSync(join(reports, "vitest.json"), JSON.stringify({ testResults }));
  writeFileSync(join(reports, "playwright.json"), JSON.stringify({ suites: [{ suites: [{ specs }] }] }));
  expect(failuresIn(reports)).toEqual([
    "Failed: a.test.ts: adds\n1 is not 2\n",
    "Failed: b.test.ts\nNo such module\n",
    "Failed: c.spec.ts: opens\nNot visible\n",
  ]);
});
