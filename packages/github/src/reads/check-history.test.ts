import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startGitHubSim } from "@checkweigh/github-sim";
import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { createGitHub } from "../index";

let sim, dir, name, repo;
let [repos, historyReads] = [0, 0];

beforeAll(async () => {
  dir = await mkdtemp(join(tmpdir(), "check-history-"));
  sim = await startGitHubSim({ dir, ci: () => [] });
  sim.onExchange(({ body }) => (historyReads += Number(body?.query?.includes("query RecentPulls") ?? false)));
});
afterAll(async () => {
  await sim.close();
  await rm(dir, { recursive: true });
});
beforeEach(() => {
  name = `acme/shop${++repos}`;
  historyReads = 0;
  sim.createRepo({ name, files: { "README.md": "" } });
  repo = createGitHub({
    apiUrl: sim.apiUrl,
    credential: { kind: "token", token: sim.token },
    pacing: false,
  }).repo(name);
});

async function rest(method, path, body) {
  const reply = await sim.as().rest(method, `/repos/${name}${path}`, body);
  expect(reply.status, JSON.stringify(reply.body)).toBeLessThan(300);
  return reply.body;
}
const report = (sha, context, state = "success") => rest("POST", `/statuses/${sha}`, { context, state });
const read = async (branch) => (await repo.readBranch(branch)).pull;

async function open(branch, ...statuses) {
  const sha = sim.commit(name, { branch, files: { [`src/${branch}/a.txt`]: "a" } });
  await rest("POST", "/pulls", { title: branch, head: branch, base: "main" });
  for (const context of statuses) await report(sha, context);
  return sha;
}

it("reads recent pull requests again only when the default branch or the asker's checks have changed", async () => {
  const earlier = await open("earlier", "lint");
  const [first] = [await open("first"), await open("second")];
  for (const branch of ["first", "second", "first", "second"]) await read(branch);
  expect(historyReads).toBe(2);

  sim.commit(name, { files: { "other.txt": "" } });
  for (const branch of ["first", "second"]) await read(branch);
  expect(historyReads).toBe(3);

  await report(earlier, "test");
  await report(first, "lint", "pending");
  await read("first");
  expect(historyReads).toBe(3);
  await report(first, "lint");
  expect((await read("first")).checkSigns.recentPulls).toEqual([
    { isSettled: true, ran: [], areas: ["src/second"] },
    { isSettled: true, ran: ["lint", "test"], areas: ["src/earlier"] },
  ]);
});

it("reads past the first page of a head's checks, and of an earlier pull request's", async () => {
  const names = Array.from({ length: 101 }, (_, index) => `job ${index}`);
  await open("earlier", ...names);
  await open("topic", ...names);
  const { checks, checkSigns } = await read("topic");
  expect(checks.map((check) => check.name)).toEqual(names);
  expect(checkSigns.recentPulls[0].ran).toEqual(names);
});

it("does not learn a check that a head got once it was the default branch's", async () => {
  const sha = await open("earlier");
  await rest("PATCH", "/git/refs/heads/main", { sha });
  await report(sha, "deploy");
  sim.commit(name, { files: { "other.txt": "" } });
  await open("topic");
  expect((await read("topic")).checkSigns).toMatchObject({ earlier: [], recentPulls: [{ ran: [] }] });
});

it("follows a run that is dispatched, started and ended over REST", async () => {
  const sha = await open("topic", "lint");
  const shown = async () =>
    (await read("topic")).checks.map((check) => `${check.name} ${check.status}`).sort();
  await rest("POST", "/actions/workflows/tests.yml/dispatches", { ref: "topic" });
  expect(await shown()).toEqual(["lint passed", "tests queued"]);

  const [{ id }] = (await rest("GET", `/actions/runs?head_sha=${sha}`)).workflow_runs;
  const job = await rest("POST", "/check-runs", {
    name: "unit",
    head_sha: sha,
    external_id: `${id}`,
    status: "in_progress",
  });
  expect(await shown()).toEqual(["lint passed", "unit pending"]);
  await rest("PATCH", `/check-runs/${job.id}`, { conclusion: "failure" });
  expect(await shown()).toEqual(["lint passed", "unit failed"]);
  await repo.rerunFailedJobs(String(id));
  expect(await shown()).toEqual(["lint passed", "unit queued"]);
});

it.each([
  [".circleci/config.yml", true],
  ["Jenkinsfile", true],
  [".forgejo/workflows/ci.yml", true],
  [".github/dependabot.yml", false],
])("takes %s on the default branch for a sign of CI: %s", async (path, isSign) => {
  sim.commit(name, { files: { [path]: "" } });
  expect((await repo.readRepository()).hasCiFiles).toBe(isSign);
});
