import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, expect, it } from "vitest";
import { demoIssues } from "../issues/demo-issues";

const root = mkdtempSync(join(tmpdir(), "demo-agent-"));
const bundle = join(root, "agent.mjs");

beforeAll(() => {
  const entryPoints = [join(import.meta.dirname, "main.ts")];
  buildSync({ entryPoints, bundle: true, platform: "node", format: "esm", outfile: bundle });
});
afterAll(() => rmSync(root, { recursive: true }));

const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe" });

function workspace({ sample = true } = {}) {
  const cwd = join(mkdtempSync(join(root, "run-")), "work");
  mkdirSync(cwd);
  if (sample) cpSync(join(import.meta.dirname, "../../project"), cwd, { recursive: true });
  git(cwd, "init");
  git(cwd, "add", ".");
  return cwd;
}

function agent(cwd, role, input, issue = "7") {
  const resultFile = join(cwd, "../result.json");
  // TMPDIR does not exist: the agent must write nothing outside its workspace but the result.
  const env = {
    CHECKWEIGH_ROLE: role,
    CHECKWEIGH_ISSUE: issue,
    CHECKWEIGH_RESULT: resultFile,
    TMPDIR: join(root, "none"),
  };
  const { status, stdout, stderr } = spawnSync(process.execPath, [bundle], {
    cwd,
    input,
    env,
    encoding: "utf8",
  });
  const result = existsSync(resultFile) ? JSON.parse(readFileSync(resultFile, "utf8")) : undefined;
  return { status, stdout, stderr, result, changed: git(cwd, "ls-files", "-mo").split("\n").filter(Boolean) };
}

it("makes each issue's change so that the project's tests pass, with no file changed twice", () => {
  const everyChange = demoIssues.flatMap(({ title, body, fate, summary }) => {
    const cwd = workspace();
    const { status, stdout, result, changed } = agent(cwd, "implement", `Issue: ${title}\n\n${body}`);
    expect({ status, result }).toMatchObject({
      status: 0,
      result: { summary: expect.stringContaining(summary) },
    });
    expect(spawnSync(process.execPath, ["--test"], { cwd }).status).toBe(0);
    if (fate === "merged") expect(changed).toEqual(["docs/usage.md"]);
    else expect(stdout).toMatch(/# fail 1[^]*> edit[^]*# fail 0/);
    return changed;
  });
  expect(new Set(everyChange).size).toBe(everyChange.length);
});

it("finds a title in any letter case, and leaves a note when asked again", () => {
  const cwd = workspace();
  const prompt = `\uFEFF\r\n${demoIssues[0].title.toUpperCase()}\r\nSee also: ${demoIssues[1].title}`;
  expect(agent(cwd, "implement", prompt).changed).toEqual(["docs/usage.md"]);
  expect(agent(cwd, "implement", prompt).changed.sort()).toEqual(["docs/usage.md", "notes/issue-7.md"]);
});

it.each(["Rewrite it in Rust", demoIssues[1].title])(
  "leaves an honest note for %j in another repository",
  (title) => {
    const cwd = workspace({ sample: false });
    const { changed, result } = agent(cwd, "implement", title);
    expect(changed).toEqual(["notes/issue-7.md"]);
    expect(readFileSync(join(cwd, changed[0]), "utf8")).toContain("A scripted agent wrote this note");
    expect(result.summary).toContain("does not do what was asked");
  },
);

it.each([
  ["triage", undefined],
  ["unknown", undefined],
  ["research", { answer: expect.stringContaining("cannot research") }],
  ["plan", { issues: [{ title: "Follow up on discussion 7" }] }],
  ["propose", { proposal: expect.stringContaining(demoIssues[1].summary) }],
  ["review", { verdict: "approve", feedback: expect.stringContaining("scripted agent") }],
])("answers as %s and changes nothing", (role, result) => {
  expect(agent(workspace(), role, demoIssues[1].title)).toMatchObject({ status: 0, result, changed: [] });
});

it("refuses an issue that is not a number", () => {
  const { status, stderr, changed } = agent(workspace(), "implement", "", "seven");
  expect([status, changed]).toEqual([2, []]);
  expect(stderr).toContain("CHECKWEIGH_ISSUE");
});
