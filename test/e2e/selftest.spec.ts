import { expect, test } from "@playwright/test";
import { COMMAND_KINDS } from "../../packages/domain/src/index";
import { startGitHubSim, type GitHubSim } from "../../packages/github-sim/src/index";
import { startGitea, withoutGitea } from "../gitea/server";
import { temporaryFolder } from "./project/checkout";
import { spawnSelftest } from "./selftest";
import type { Json } from "./stack";

const REPO = "acme/scratch";

async function startSimulator(): Promise<GitHubSim> {
  const sim = await startGitHubSim({ dir: temporaryFolder(), ci: () => [] });
  sim.createRepo({ name: REPO, defaultBranch: "develop" });
  return sim;
}

function selftestOn(sim: GitHubSim, args: string[] = [], env = {}) {
  const settings = { GITHUB_TOKEN: sim.token, CHECKWEIGH_PACING: "false", CHECKWEIGH_LAG_SECONDS: "3" };
  return spawnSelftest(["--repo", REPO, "--github-url", sim.apiUrl, ...args], { ...settings, ...env });
}

async function expectClean(get: (path: string) => Promise<Json>): Promise<void> {
  expect(await get("/issues?state=open")).toEqual([]);
  expect(await get("/branches")).toHaveLength(1);
  expect(await get("/contents")).toMatchObject([{ name: "README.md" }]);
}

const named = (report: Json, status: string): string[] =>
  report.results.filter((one: Json) => one.status === status).map(({ name }: Json) => name);

// A run is some hundred calls and pushes in a row, which a busy machine makes slow.
test.describe.configure({ mode: "parallel", timeout: 900_000 });

test.describe("in one repository on the GitHub simulator,", () => {
  test.describe.configure({ mode: "serial" });
  let sim: GitHubSim;
  test.beforeAll(async () => void (sim = await startSimulator()));
  test.afterAll(() => sim.close());
  test.afterEach(() =>
    expectClean(async (path) => (await sim.as().rest("GET", `/repos/${REPO}${path}`)).body),
  );

  test("it passes, and says what it skipped", async () => {
    // The user's own database must stay untouched, so a variable that names none does no harm.
    const { code, stdout, stderr, leftInTemp } = await selftestOn(sim, [], { DATABASE_URL: "none" }).ended;
    expect(code, stdout + stderr).toBe(0);
    expect(stderr).toContain(`will write to ${REPO}`);
    expect(stdout).toMatch(/^Checkweigh \d.*, Node\.js \d.*, git \d/m);
    expect(stdout).toContain("passed   issue: goes from its label to a merge");
    expect(stdout).toMatch(/^skipped {2}command: github\.requestReviews\n +It needs a second person/m);
    expect(stdout.match(/^\w+ +command: /gm)).toHaveLength(COMMAND_KINDS.length - 2);
    expect(stdout).toContain(`${stdout.match(/^passed /gm)?.length} passed, 0 failed`);
    expect(leftInTemp).toEqual([]);
  });

  test("it is accepted again, and cleans up after Ctrl-C", async () => {
    const run = selftestOn(sim, ["--json"]);
    sim.inject({ method: "POST", path: "**/pulls", after: run.interrupt });
    const { code, stdout, stderr } = await run.ended;
    expect(code, stderr).toBe(1);
    const report = JSON.parse(stdout);
    expect(report).toMatchObject({ ok: false, stopped: true, notRemoved: [] });
    expect(named(report, "skipped")).toContain("github.merge");
  });

  test("it names the command whose write is dropped, and hides a token that the forge repeats", async () => {
    const carries = (text: string) => (request: Json) => JSON.stringify(request.body ?? "").includes(text);
    sim.inject({ path: "**/comments", when: carries("Try github.comment"), effect: "drop" });
    const header = Buffer.from(`x-access-token:${sim.token}`).toString("base64");
    const message = `Not with ${sim.token} or ${header}`;
    sim.inject({ path: "**/pulls", when: carries("Try github.openPull"), effect: { status: 403, message } });

    const { code, stdout, stderr } = await selftestOn(sim, ["--json"]).ended;
    const report = JSON.parse(stdout);
    expect([code, report.ok]).toEqual([1, false]);
    expect(report.results.filter(({ status }: Json) => status === "failed")).toMatchObject([
      { name: "github.comment", reason: expect.stringContaining("issue.markers") },
      { name: "github.openPull", reason: expect.stringContaining("Not with *** or ***") },
    ]);
    for (const secret of [sim.token, header]) expect(stdout + stderr).not.toContain(secret);
  });
});

test("refuses real work and a missing, wrong or read-only token, before any write", async () => {
  const sim = await startSimulator();
  try {
    const asReader = await selftestOn(sim, [], { GITHUB_TOKEN: sim.addUser("reader", "read") }).ended;
    expect(asReader).toMatchObject({ code: 2, stderr: expect.stringContaining("but not push to it") });
    sim.commit(REPO, { files: { "main.c": "" } });
    const refusals = {
      "it has the file main.c": {},
      "Set GITHUB_TOKEN": { GITHUB_TOKEN: "" },
      "refused GITHUB_TOKEN": { GITHUB_TOKEN: "mistyped" },
    };
    for (const [cause, env] of Object.entries(refusals)) {
      const ended = await selftestOn(sim, ["--json"], env).ended;
      expect(ended).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
    }
    expect(sim.calls.writes).toBe(0);
  } finally {
    await sim.close();
  }
});

test("passes on a real Gitea, with a writer's token and the name in other letter case", async () => {
  test.skip(withoutGitea !== null, withoutGitea ?? "");
  const gitea = await startGitea();
  try {
    await Promise.all([gitea.addUser("acme"), gitea.addUser("operator")]);
    await gitea.addRepository(REPO, { isPrivate: true, writers: ["operator"] });
    // On a busy machine, Gitea can take minutes to work out whether a pull request can merge.
    const env = { GITEA_TOKEN: await gitea.addToken("operator"), CHECKWEIGH_LAG_SECONDS: "45" };
    const args = ["--repo", REPO.toUpperCase(), "--gitea-url", gitea.url, "--json"];
    const reading = await gitea.addToken("operator", ["read:repository", "read:issue", "read:user"]);
    const refused = await spawnSelftest(args, { GITEA_TOKEN: reading }).ended;
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("write:issue") });

    const { code, stdout, stderr } = await spawnSelftest(args, env).ended;
    expect(code, stderr).toBe(0);
    const report = JSON.parse(stdout);
    expect(report.versions.forge).toMatch(/^\d+\.\d+/);
    expect(named(report, "passed")).toEqual(expect.arrayContaining(["git.push", "github.merge"]));
    expect(named(report, "skipped")).toContain("github.enqueue");
    expect(report.results.at(-1)).toMatchObject({ group: "issue", status: "passed" });
    await expectClean((path) => gitea.admin.api("GET", `/repos/${REPO}${path}`));
  } finally {
    await gitea.close();
  }
});
