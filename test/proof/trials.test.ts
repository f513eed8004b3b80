import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { proofOf } from "./repository";

const BASE = { "src/word": "old\n", "test/word.sh": "" };
const FIX = { "src/word": "new\n", "test/word.sh": "grep -q new src/word\n" };
const tests = ["sh test/word.sh"];

/** Sets `$run` to the number of this run. The repository's cache outlasts the worktree. */
const COUNT = 'runs="$XDG_CACHE_HOME.runs"; echo >> "$runs"; run=$(wc -l < "$runs");';

it.each([
  ["on the base's code", "[ $run -ne 2 ]"],
  ["on the head", "[ $run -ne 1 ]"],
  ["from the second run on", "[ $run -eq 1 ]"],
])("proves nothing by a test that flakes %s", async (_, flake) => {
  const report = await proofOf(BASE, { "src/word": "new\n" }, { tests: [`${COUNT} ${flake}`] });
  expect(report.verdict).toBe("unproven");
  expect(report.found).toContain("flaky");
  expect(report.untestedLines + report.unreachedLines).toBe(1);
});

it("says that a test hung under a mutant, and counts that line as not reached", async () => {
  const report = await proofOf(
    { "wait.py": "def wait(jobs):\n    while jobs:\n        break\n", "test_wait.py": "" },
    {
      "wait.py": "def wait(jobs):\n    while jobs:\n        jobs.pop()\n",
      "test_wait.py": "from wait import wait\njobs = [1]\nwait(jobs)\nassert not jobs\n",
    },
    { tests: ["python3 test_wait.py"] },
  );
  expect(report).toMatchObject({
    verdict: "proven",
    found: ["timedOut wait.py:3"],
    untestedLines: 0,
    unreachedLines: 1,
  });
});

it("says what the budget left no time for", async () => {
  let skippedMs = 0;
  const clock = { now: () => new Date(Date.now() + skippedMs).toISOString() };
  const onEntry = ({ text }) => void (text === "Outcome: failed." && (skippedMs = 3_600_000));
  const report = await proofOf(BASE, FIX, { tests }, { clock, onEntry });
  // The base's tests were not reached either, so the change may yet be contested.
  expect(report).toMatchObject({ verdict: "unproven", unreachedLines: 1, untestedLines: 0 });
  expect(report.found).toContain("unreached src/word:1");
});

it("ends when it is aborted", async () => {
  const stop = new AbortController();
  const onEntry = ({ kind }) => void (kind === "output" && stop.abort(new Error("Stopped")));
  const proof = proofOf(BASE, FIX, { tests: ["echo began; sleep 600"] }, { signal: stop.signal, onEntry });
  await expect(proof).rejects.toThrow("Stopped");
});

it("gives the quick command the changed tests' names as text, and the whole suite what it misses", async () => {
  const name = "test/-a b'$(touch ran);.sh";
  const output: string[] = [];
  const report = await proofOf(
    { ...BASE, "src/other": "a\n", "test/word.sh": "cmp -s src/other src/copy\n", "src/copy": "a\n" },
    { "src/word": "new\n", [name]: "grep -q new src/word\n", "src/other": "b\n", "src/copy": "b\n" },
    { tests, proof: { quickTests: "echo {files}; test ! -e ran && sh {files}" } },
    { onEntry: ({ text }) => output.push(text) },
  );
  expect(report).toMatchObject({ verdict: "proven", found: [] });
  expect(output).toContain(`./${name}`);
});

it("contests a test that only the JUnit report shows to be skipped", async () => {
  const reporting = (inner) =>
    `echo '<testsuite><testcase name="one">${inner}</testcase></testsuite>' > j.xml\n`;
  const report = await proofOf(
    { ...BASE, "test/word.sh": reporting("") },
    { ...FIX, "test/word.sh": reporting("<skipped/>") + FIX["test/word.sh"] },
    { tests, proof: { junit: "j.xml" } },
  );
  expect(report).toMatchObject({
    verdict: "contested",
    found: ["testSkipped", "testChanged test/word.sh:1"],
  });
});

it("neither writes, deletes nor reads through a link that the tests left", async () => {
  const outside = mkdtempSync(join(tmpdir(), "outside-"));
  onTestFinished(() => rmSync(outside, { recursive: true }));
  for (const name of ["word", "added", "j.xml"]) writeFileSync(join(outside, name), "mine");
  const links = `rm -rf src out; ln -s ${outside} src; ln -s ${outside} out`;
  const report = await proofOf(
    BASE,
    { ...FIX, "src/added": "x\n" },
    { tests: [`${tests[0]}; code=$?; ${links}; exit $code`], proof: { junit: "out/j.xml" } },
  );
  expect(report).toMatchObject({ verdict: "proven", found: ["settingUnusable", "untested src/added:1"] });
  expect(report.findings[0].message).toContain("behind a link");
  expect(readFileSync(join(outside, "word"), "utf8")).toBe("mine");
  expect(["added", "j.xml"].filter((name) => !existsSync(join(outside, name)))).toEqual([]);
});
