import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startGitHubSim } from "@checkweigh/github-sim";
import { expect, it, onTestFinished } from "vitest";
import { seedDemo } from "./index";

const projectDir = join(import.meta.dirname, "../project");

async function start() {
  const dir = mkdtempSync(join(tmpdir(), "demo-seed-"));
  const sim = await startGitHubSim({ dir });
  onTestFinished(() => sim.close().then(() => rmSync(dir, { recursive: true })));
  return sim;
}

async function labelsByIssue(sim, repo) {
  const { body } = await sim.as().rest("GET", `/repos/${repo}/issues`);
  return body
    .toSorted((a, b) => a.number - b.number)
    .map(({ labels }) => labels.map(({ name }) => name).sort());
}

it("creates the project, whose checks pass, with three ready issues and two to try, once", async () => {
  const sim = await start();
  const repo = await seedDemo(sim, { projectDir });
  expect(await seedDemo(sim, { projectDir })).toBe(repo);
  expect(await labelsByIssue(sim, repo)).toEqual([["route:ready"], ["route:ready"], ["route:ready"], [], []]);
  await sim.idle();
  const { body } = await sim.as().rest("GET", `/repos/${repo}/commits/main/check-runs`);
  expect(body.check_runs).toMatchObject([{ conclusion: "success" }]);
});

it("silently drops the third issue's review label, once, and no other write", async () => {
  const sim = await start();
  const repo = await seedDemo(sim, { projectDir });
  const add = (issue, label) =>
    sim.as().rest("POST", `/repos/${repo}/issues/${issue}/labels`, { labels: [label] });
  await add(2, "route:review");
  await add(3, "agent001");
  expect((await add(3, "route:review")).status).toBe(200);
  expect((await labelsByIssue(sim, repo)).slice(1, 3)).toEqual([
    ["route:ready", "route:review"],
    ["agent001", "route:ready"],
  ]);
  await add(3, "route:review");
  expect((await labelsByIssue(sim, repo))[2]).toContain("route:review");
});

it("names a project folder that is missing", async () => {
  await expect(seedDemo(await start(), { projectDir: join(projectDir, "none") })).rejects.toThrow(
    "project is not in",
  );
});
