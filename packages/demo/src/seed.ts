import { readdir, readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import type { Files, GitHubSim, SimRequest } from "@checkweigh/github-sim";
import { demoIssues } from "./issues/demo-issues";

const REPO = "demo/tally";

interface Addition {
  labelableId: string;
  labelIds: string[];
}

/** Creates the sample repository and its issues, and returns its name. A simulator that has it is left as it is. */
export async function seedDemo(sim: GitHubSim, { projectDir }: { projectDir: string }): Promise<string> {
  if (sim.hasRepo(REPO)) return REPO;
  sim.createRepo({ name: REPO, files: await readProject(projectDir) });
  await sim.as().rest("POST", `/repos/${REPO}/labels`, { name: "route:review" });
  for (const { title, body, fate } of demoIssues) {
    const labels = fate === "backlog" ? [] : ["route:ready"];
    const reply = await sim
      .as()
      .rest<{ node_id: string }>("POST", `/repos/${REPO}/issues`, { title, body, labels });
    if (reply.status !== 201) {
      throw new Error(
        `The simulator refused the issue "${title}" (${reply.status}): ${JSON.stringify(reply.body)}`,
      );
    }
    if (fate === "held") dropReviewLabel(sim, reply.body.node_id);
  }
  return REPO;
}

/** Landing adds that label and removes others in one request. Only the addition is lost, and the reply does not say so. */
function dropReviewLabel(sim: GitHubSim, issueNodeId: string): void {
  sim.inject({
    graphql: "addLabelsToLabelable",
    when: (request) => additionIn(request)?.labelableId === issueNodeId,
    before: (request) => void additionIn(request)?.labelIds.splice(0),
  });
}

function additionIn({ body }: SimRequest): Addition | undefined {
  return (body.variables as { addLabelsToLabelable?: Addition } | undefined)?.addLabelsToLabelable;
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
