import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { UsageError } from "../usage-error";
import { printProof } from "./proof";

const folder = mkdtempSync(join(tmpdir(), "proof-"));
const [clone, scratch] = [join(folder, "clone"), join(folder, "scratch")];
const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, TMPDIR: scratch };

const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.com", ...args], {
    cwd,
    env,
    stdio: "pipe",
  });

function commit(branch, files) {
  git(clone, "checkout", "-B", branch);
  for (const [path, text] of Object.entries(files)) writeFileSync(join(clone, path), text);
  git(clone, "add", "--all");
  git(clone, "commit", "-m", branch);
}

const tsx = import.meta.resolve("tsx");
const proof = (cwd, ...args) =>
  spawnSync(process.execPath, ["--import", tsx, join(import.meta.dirname, "../main.ts"), "proof", ...args], {
    cwd,
    env,
    encoding: "utf8",
  });

beforeAll(() => {
  for (const path of [join(clone, "test"), scratch]) mkdirSync(path, { recursive: true });
  git(clone, "init");
  commit("bare", { word: "old\n", "test/word.sh": "" });
  // The first command fails if an untracked file of the person's clone can be seen.
  const policy = `\uFEFFtests:\r\n  - test ! -e ${clone}/private\r\n  - sh test/word.sh\r\n`;
  commit("main", { ".checkweigh.yml": policy });
  commit("broken", { ".checkweigh.yml": "tests: [x]\nproof: { minutes: soon }\n" });
  git(clone, "checkout", "main");
  commit("fix", { word: "new\n", "test/word.sh": "grep -q new word\n" });
  commit("fix", { rider: "x\n" });
});
afterAll(() => rmSync(folder, { recursive: true }));

it("proves the committed HEAD from a subfolder, and leaves the clone and the temporary folder as they were", () => {
  for (const path of ["word", "private"]) writeFileSync(join(clone, path), "not committed\n");
  onTestFinished(() => rmSync(join(clone, "private")));
  const state = () =>
    readdirSync(clone, { recursive: true }).map((path) => [path, statSync(join(clone, path)).mtimeMs]);
  const before = state();
  const { status, stdout, stderr } = proof(join(clone, "test"), "--base", "main", "--json");
  expect(JSON.parse(stdout)).toMatchObject({
    verdict: "proven",
    findings: [{ code: "untested", path: "rider", line: 1 }],
  });
  expect([status, stderr]).toEqual([0, expect.stringContaining("Only what is committed")]);
  expect(state()).toEqual(before);
  expect(readdirSync(scratch).filter((name) => name.startsWith("checkweigh"))).toEqual([]);
});

it("works in a shallow clone that holds the head's parent, and says what to fetch otherwise", () => {
  git(clone, "branch", "parent", "fix^");
  git(folder, "clone", "--depth=1", "--no-single-branch", `file://${clone}`, "shallow");
  expect(proof(join(folder, "shallow"), "--base", "origin/parent")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^Unproven: .*\nrider:1: untested: /s),
  });
  expect(proof(join(folder, "shallow"), "--base", "origin/main")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("git fetch --unshallow"),
  });
});

it("answers no when the base has no policy, whatever the head's says", () => {
  const { status, stdout } = proof(clone, "--base", "bare", "--json");
  expect([status, JSON.parse(stdout).findings[0].code]).toEqual([1, "noTests"]);
});

it.each([
  ["a base that is no commit", clone, "nonsense", "names no commit"],
  ["a base that looks like an option", clone, "--all", "names no commit"],
  ["a broken policy", clone, "broken", 'at broken, line 2: proof.minutes must be a number, not "soon".'],
  ["a folder that is no clone", scratch, "main", "not a git repository"],
])("refuses %s", async (_, cwd, base, message) => {
  const before = process.cwd();
  onTestFinished(() => process.chdir(before));
  process.chdir(cwd);
  const error = await printProof({ base, sandbox: true }).catch((thrown) => thrown);
  expect([error instanceof UsageError, error.message]).toEqual([true, expect.stringContaining(message)]);
});
