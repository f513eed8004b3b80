import { expect, it } from "vitest";
import { sourceText } from "./change";
import { readTestChanges } from "./test-changes";

function changed(before, after, path = "a.test", role = "test") {
  const [base, head] = [before, after ?? ""].map((text) => sourceText(text, text));
  const hunks = [{ base: { start: 0, end: base.lines.length }, head: { start: 0, end: head.lines.length } }];
  return { path, basePath: path, isDeleted: after === null, role, content: { base, head, hunks } };
}

const codesOf = (...files) => readTestChanges(files).findings.map(({ code }) => code);

const JS = 'it("adds", () => {\n  expect(add(1, 2)).toBe(3);\n});\n';
const PYTHON = "def test_adds():\n    assert add(1, 2) == 3\n";
const GO = "func TestAdds(t *testing.T) {\n\tcheck(t)\n}\n";
const RUST = "#[test]\nfn adds() {\n    check();\n}\n";

it.each([JS, PYTHON, GO, RUST, "@Test\nvoid adds() {\n}\n"])(
  "sees a test swapped for another in %j",
  (test) => {
    const other = test.replace(/adds/i, "Other").replace(/\n(?=[^\n]*\n$)/, "\nmore()\n");
    expect(codesOf(changed(test, other))).toEqual(["testRemoved"]);
  },
);

it.each([
  [JS, JS.replace("it(", "it.skip(")],
  [JS, JS.replace("it(", "xit(")],
  [JS, JS.replace("\n", "\n  return;\n")],
  [JS, JS.replace('", ', '", { skip: !isReady }, ')],
  [JS, `${JS}it.only("other", () => {});\n`],
  [PYTHON, `@pytest.mark.skipif(True, reason="")\n${PYTHON}`],
  [PYTHON, `pytestmark = pytest.mark.xfail\n${PYTHON}`],
  [GO, GO.replace("\t", "\tt.Skip()\n\t")],
  [RUST, RUST.replace("\n", "\n#[ignore]\n")],
])("sees a skip (%#)", (before, after) => {
  expect(codesOf(changed(before, after))).toEqual(["testSkipped"]);
});

it("sees a weakened assertion, a dropped case, and a deleted file that declares no test", () => {
  expect(codesOf(changed(JS, JS.replace("toBe(3)", "toBeDefined()")))).toEqual(["testChanged"]);
  expect(codesOf(changed("t.same(read(), require('./a.json'))\n", ""))).toEqual(["testChanged"]);
  expect(codesOf(changed("cases = [\n  (1, 2),\n]\n", "cases = [\n]\n"))).toEqual(["testChanged"]);
  expect(codesOf(changed("assert(add(1, 2) === 3);\n", null))).toEqual(["testRemoved"]);
});

it.each([
  [JS.replace("\n", "\n  setUp();\n"), JS.replace("\n", "\n  setUp();\n  return;\n")],
  [JS, JS.replace("\n", "\n  try {\n").replace("\n}", "\n  } catch (e) {}\n}")],
  [PYTHON, PYTHON.replace("\n", "\n    add = lambda a, b: 3\n")],
  ["", "assert.deepStrictEqual = function () {};\n"],
  ["", "require('assert').equal = () => {};\n"],
  [JS, `${JS}after(() => process.exit(0));\n`],
])("sees an assertion disarmed by added lines alone (%#)", (before, after) => {
  expect(codesOf(changed(before, after))).toEqual(["testChanged"]);
});

it.each([
  [
    "given more cases",
    [changed(JS, JS.replace("\n", "\n  const two = add(1, 1);\n  expect(two).toBe(2);\n"))],
  ],
  [
    "preceded by a new one",
    [changed(JS, `it("loops", () => {\n  for (const a of b) expect(a).toBe(1);\n});\n${JS}`)],
  ],
  ["renamed", [changed(JS, JS.replace("adds", "sums"))]],
  ["given another import", [changed('const { a } = require("a");\n', 'const { a, b } = require("a");\n')]],
  ["moved", [changed(JS, null), changed("", JS, "b.test")]],
  ["reformatted", [changed(JS, JS.replaceAll('"', "'").replaceAll(";\n", "\r\n"))]],
  ["joined by one for some platforms", [changed(JS, `${JS}it("links", { skip: isWindows }, () => {});\n`)]],
  ["joined by one about skipping", [changed(JS, `${JS}it("knows it.skip", () => {});\n`)]],
])("finds nothing in a test that is %s", (_, files) => {
  expect(codesOf(...files)).toEqual([]);
});

it("tells a package's test script from its version", () => {
  const manifest = (version, test) => JSON.stringify({ version, scripts: { test } }, null, 2);
  const from = (after) => codesOf(changed(manifest("1", "jest"), after, "package.json", "manifest"));
  expect([from(manifest("2", "jest")), from(manifest("1", "true"))]).toEqual([[], ["settingsChanged"]]);
});
