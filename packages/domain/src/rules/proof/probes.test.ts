import { expect, it } from "vitest";
import { sourceText } from "./change";
import { LineLedger } from "./ledger";
import { planProbes } from "./probes";
import { fileRoles } from "./roles";

function added(path, text) {
  const [base, head] = ["", text].map((one) => sourceText(one, one));
  const hunks = [{ base: { start: 0, end: 0 }, head: { start: 0, end: head.lines.length } }];
  const content = { base, head, hunks, mutants: path.endsWith(".js") ? [] : "noParser" };
  return { path, basePath: null, role: fileRoles([], [])(path), content, changedLines: head.lines.length };
}

const doubts = (...files) =>
  planProbes(files, "base").unreachable.map(({ spots, reason }) => `${spots[0].path}: ${reason}`);

it("does not pass over product code that is named like a test", () => {
  expect(
    doubts(
      added("test/auth.js", "it('a', () => {});\n"),
      added("auth.js", "module.exports = require('./test/auth');\n"),
    ),
  ).toEqual(["test/auth.js: it is named like a test, but auth.js imports it"]);
  expect(
    doubts(added("lib/spec/auth.js", "exports.isAdmin = () => true;\n"), added("abTest.js", "run();\n")),
  ).toHaveLength(2);
  expect(
    doubts(
      added("test/helper.js", "exports.a = 1;\n"),
      added("test/auth.js", "it('a', () => {});\n"),
      added("src/a.test.js", "it('a', () => {});\n"),
      added("index.js", "require('./auth');\n"),
    ),
  ).toEqual([]);
});

it("removes each line alone where there is no parser, and takes no failure of that for evidence", () => {
  const { probes } = planProbes([added("a.sh", "used\nunused() {\n  work\n}\n")], "base");
  const removals = probes.slice(1);
  expect(removals.map((probe) => probe.edits()[0].text)).toEqual([
    "unused() {\n  work\n}\n",
    "used\n  work\n}\n",
    "used\nunused() {\n}\n",
  ]);

  const ledger = new LineLedger();
  removals.forEach((probe, index) => ledger.record(probe, { outcome: index === 2 ? "passed" : "failed" }));
  expect([ledger.hasEvidence, ledger.summary().findings]).toMatchObject([
    false,
    [{ code: "untested", line: 3 }],
  ]);
});
