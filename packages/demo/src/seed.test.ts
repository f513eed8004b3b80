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

it("creates the project, whose checks pass, with four ready issues and two to try, once", async () => {
  const sim = await start();
  const repo = await seedDemo(sim, { projectDir });
  expect(await seedDemo(sim, { projectDir })).toBe(repo);
  expect(await labelsByIssue(sim, repo)).toEqual([
    ["route:ready"],
    ["route:ready"],
    ["route:ready"],
    [],
    [],
    ["route:ready"],
  ]);
  await sim.idle();
  const { body } = await sim.as().rest("GET", `/repos/${repo}/commits/main/check-runs`);
  expect(body.check_runs).toMatchObject([{ conclusion: "success" }]);
});

it("silently drops the third issue's review label, once, and no other write", async () => {
  const sim = await start();
  const repo = await seedDemo(sim, { projectDir });
  const idOf = async (path) => (await sim.as().rest("GET", `/repos/${repo}/${path}`)).body.node_id;
  const query = `mutation ($addLabelsToLabelable: AddLabelsToLabelableInput!) {
    addLabelsToLabelable(input: $addLabelsToLabelable) { clientMutationId }
  }`;
  const add = async (issue) => {
    const input = {
      labelableId: await idOf(`issues/${issue}`),
      labelIds: [await idOf("labels/route:review")],
    };
    await sim.as().graphql(query, { addLabelsToLabelable: input });
  };
  await add(2);
  await add(3);
  expect((await labelsByIssue(sim, repo)).slice(1, 3)).toEqual([
    ["route:ready", "route:review"],
    ["route:ready"],
  ]);
  await add(3);
  expect((await labelsByIssue(sim, repo))[2]).toContain("route:review");
});

it("names a project folder that is missing", async () => {
  await expect(seedDemo(await start(), { projectDir: join(projectDir, "none") })).rejects.toThrow(
    "project is not in",
  );
});
