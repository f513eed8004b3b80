import { readdir, readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import type { Files, GitHubSim } from "@checkweigh/github-sim";
import { demoIssues } from "./issues/demo-issues";

const REPO = "demo/tally";

/** Creates the sample repository and its issues, and returns its name. A simulator that has it is left as it is. */
export async function seedDemo(sim: GitHubSim, { projectDir }: { projectDir: string }): Promise<string> {
  if (sim.hasRepo(REPO)) return REPO;
  sim.createRepo({ name: REPO, files: await readProject(projectDir) });
  for (const { title, body, fate } of demoIssues) {
    const labels = fate === "backlog" ? [] : ["route:ready"];
    const reply = await sim
      .as()
      .rest<{ number: number }>("POST", `/repos/${REPO}/issues`, { title, body, labels });
    if (reply.status !== 201) {
      throw new Error(
        `The simulator refused the issue "${title}" (${reply.status}): ${JSON.stringify(reply.body)}`,
      );
    }
    if (fate === "held") dropReviewLabel(sim, reply.body.number);
  }
  return REPO;
}

function dropReviewLabel(sim: GitHubSim, issue: number): void {
  sim.inject({
    method: "POST",
    path: `/repos/${REPO}/issues/${issue}/labels`,
    when: ({ body }) => Array.isArray(body.labels) && body.labels.includes("route:review"),
    effect: "drop",
  });
}

async function readProject(folder: string): Promise<Files> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true }).catch((cause: unknown) => {
    throw new Error(
      `The demo's project is not in ${folder}. Restore that folder, or serve your own with --repo.`,
      { cause },
    );
  });
  const files: Files = {};
  for (const entry of entries.filter((candidate) => candidate.isFile())) {
    const path = join(entry.parentPath, entry.name);
    files[relative(folder, path)] = await readFile(path);
  }
  return files;
}
