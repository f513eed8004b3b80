import { expect, it } from "vitest";
import { BASE, FIX, FIXED, MAX, NEW_TEST, OLD_TEST, proofOf, testsOf } from "./repository";

it("proves a fix whose test fails on the base, and takes no comment or doc for a finding", async () => {
  const change = {
    ...FIX,
    "max.js": `// The larger.\n\n${FIXED}/* Ends\n   here. */\n`,
    "README.md": "Max\n",
  };
  const report = await proofOf(BASE, change);
  expect(report).toMatchObject({ verdict: "proven", found: [], untestedLines: 0, unreachedLines: 0 });
  expect(JSON.parse(JSON.stringify(report))).toEqual(report);
});

it("fails a head that fails its own tests", async () => {
  const report = await proofOf(BASE, { ...FIX, "max.js": FIXED.replace("return b", "return 0") });
  expect(report).toMatchObject({ verdict: "failed", found: ["headFails"], unreachedLines: 1 });
});

it("leaves a fix with no test unproven, and names its line", async () => {
  expect(await proofOf(BASE, { "max.js": FIXED })).toMatchObject({
    verdict: "unproven",
    found: ["passesOnBase", "untested max.js:2"],
    untestedLines: 1,
  });
});

it("contests a test that was weakened to pass", async () => {
  const weakened = testsOf([OLD_TEST[0], "assert.ok(max(2, 1))"], NEW_TEST);
  const report = await proofOf(BASE, {
    "max.js": MAX.replace("return a", "return b"),
    "test/max.js": weakened,
  });
  expect(report).toMatchObject({
    verdict: "contested",
    found: ["baseTestsFail", "testChanged test/max.js:5"],
  });
});

it("contests a test script in package.json that hides a failure", async () => {
  const manifest = (test) => JSON.stringify({ scripts: { test } }, null, 2);
  const report = await proofOf(
    { ...BASE, "package.json": manifest("node test/max.js") },
    { "max.js": MAX.replace("return a", "return b"), "package.json": manifest("true") },
    { tests: [`eval "$(node -p 'require("./package.json").scripts.test')"`] },
  );
  expect(report.verdict).toBe("contested");
  expect(report.found).toEqual(expect.arrayContaining(["baseTestsFail", "settingsChanged package.json:3"]));
});

it("finds a rider in the very hunk that a test holds, in a file with CRLF and a BOM", async () => {
  const saved = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const rider = FIXED.replace("  return a;", '  if (a === "é😀") return 7;\n  return a;');
  const report = await proofOf({ ...BASE, "max.js": saved(MAX) }, { ...FIX, "max.js": saved(rider) });
  expect(report).toMatchObject({ verdict: "proven", found: ["untested max.js:3"] });
  expect(report.findings[0].message).toBe('No test fails when `a === "é😀"` becomes `false`.');
});

it.each([
  ["proven", "assert.equal(double(3), 6)"],
  ["unproven", "double(3)"],
])("rests on the mutants when a project's first test cannot load on the base: %s", async (verdict, check) => {
  const test = `const assert = require("assert");\nconst double = require("../double.js");\n${check};\n`;
  const change = { "double.js": "module.exports = (n) => n * 2;\n", "test/max.js": test };
  const report = await proofOf({ "README.md": "" }, change);
  expect([report.verdict, report.found[0]]).toEqual([verdict, "cannotLoad"]);
});

it("undoes hunks, files and removals in a language that has no parser", async () => {
  const script = (...lines) => `${lines.join("\n: \n")}\n`;
  const report = await proofOf(
    { "greet.sh": script("echo hi", "a=1", "b=1\nc=1", "# old"), check: 'test "$(sh greet.sh)" = hi\n' },
    {
      "greet.sh": script("echo hi; echo you >&2", "a=2\nd=3", "b=1", "# new"),
      "logo.bin": new Uint8Array([0, 1]),
      check: 'test "$(sh greet.sh)" = hi\nsh greet.sh 2>&1 | grep you\n',
    },
    { tests: ["sh -e check"], proof: { testFiles: ["check"] } },
  );
  expect(report.verdict).toBe("proven");
  expect(report.found).toEqual(["untested greet.sh:3-4", "untested greet.sh:7", "untested logo.bin:1"]);
});

it("proves a Python fix, names its test from the JUnit report, and finds the untested boundary", async () => {
  const tests = "from price import price\n\ndef test_one():\n    assert price(1) == 5\n";
  const report = await proofOf(
    { "price.py": "def price(n):\n    return 5\n", "test_price.py": tests },
    {
      "price.py": 'def price(n):\n    """Each."""\n    if n > 9:\n        return 4\n    return 5\n',
      "test_price.py": `${tests}\ndef test_bulk():\n    assert price(20) == 4\n`,
    },
    {
      tests: ["python3 run.py"],
      setup: [`cat > run.py <<'END'\n${PYTHON_RUNNER}\nEND`],
      proof: { junit: "out.xml" },
    },
  );
  expect(report).toMatchObject({
    verdict: "proven",
    found: ["untested price.py:3"],
    provingTests: ["test_bulk"],
  });
  expect(report.findings[0].message).toBe("No test fails when `>` becomes `>=`.");
});

/** Stands where pytest would, which a machine may lack. */
const PYTHON_RUNNER = `import sys, test_price
cases = ""
for name in [name for name in dir(test_price) if name.startswith("test_")]:
    try:
        getattr(test_price, name)()
        cases += f'<testcase name="{name}"/>'
    except AssertionError:
        cases += f'<testcase name="{name}"><failure/></testcase>'
open("out.xml", "w").write(f"<testsuite>{cases}</testsuite>")
sys.exit("<failure" in cases)`;

it("sets up again for each trial if the tests run what set-up built", async () => {
  const moved = ({ "max.js": source, ...rest }) => ({ "src.js": source, ...rest });
  const report = await proofOf(moved(BASE), moved(FIX), { setup: ["cp src.js max.js"] });
  expect(report).toMatchObject({ verdict: "proven", found: [] });
});

it("gives secrets to set-up alone, and variables and services to the tests", async () => {
  const policy = {
    setup: ['test "$KEY" = hunter22'],
    env: { MODE: "on" },
    services: [{ run: 'touch "$TMPDIR/up"; sleep 60', ready: 'test -e "$TMPDIR/up"' }],
    tests: ['test -z "$KEY" && test "$MODE" = on && test -e "$TMPDIR/up"'],
  };
  const report = await proofOf(BASE, { "README.md": "" }, policy, { secrets: { KEY: "hunter22" } });
  expect(report.found).toEqual(["passesOnBase"]);
});

it.each([
  ["off", { proof: false }],
  ["noTests", { tests: [] }],
])("runs nothing, and counts the lines as not reached: %s", async (code, policy) => {
  const report = await proofOf(BASE, FIX, policy);
  expect(report).toMatchObject({ verdict: "unproven", found: [code], unreachedLines: 1 });
  expect(report.trials).toEqual({});
});
