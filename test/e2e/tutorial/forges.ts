import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { startGitHubSim } from "../../../packages/github-sim/src/index";
import { root } from "../../manual/pages";
import { git, temporaryFolder } from "../project/checkout";

const REPO = "acme/tally";

/** Where the reader's own repository is. */
export interface Forge {
  /** The variable that holds its token. */
  tokenName: string;
  /** The real text for each of the tutorial's placeholders. */
  placeholders: Record<string, string>;
  settings: Record<string, string>;
  /** The reader's clone. */
  clone: string;
  /** Files an issue as the reader, and comments `/lfg` on it. */
  startIssue(title: string, body: string): Promise<void>;
  close(): Promise<void>;
}

export async function simulatedGitHub(): Promise<Forge> {
  const sim = await startGitHubSim({ dir: temporaryFolder() });
  const clone = await sampleProject();
  sim.createRepo({ name: REPO, from: clone });
  await pushTo(sim.cloneUrl(REPO), clone);
  const post = async (path: string, body: object) =>
    (await sim.as().rest<{ number: number }>("POST", path, body)).body;
  return {
    tokenName: "GITHUB_TOKEN",
    placeholders: { "…": sim.token },
    settings: { GITHUB_API_URL: sim.apiUrl },
    clone,
    startIssue: (title, body) => startIssue(post, title, body),
    close: () => sim.close(),
  };
}

/** The demo's project, as it is before anyone has written a policy for it. */
async function sampleProject(): Promise<string> {
  const folder = join(temporaryFolder(), "tally");
  cpSync(join(root, "packages/demo/project"), folder, { recursive: true });
  rmSync(join(folder, ".checkweigh.yml"));
  await git(folder, "init", "--initial-branch=main");
  await git(folder, "config", "user.name", "maintainer");
  await git(folder, "config", "user.email", "maintainer@example.com");
  await git(folder, "add", ".");
  await git(folder, "commit", "--message=Split a bill");
  return folder;
}

async function pushTo(url: string, clone: string): Promise<void> {
  await git(clone, "remote", "add", "origin", url);
  await git(clone, "push", "--set-upstream", "origin", "main");
}

async function startIssue(
  post: (path: string, body: object) => Promise<{ number: number }>,
  title: string,
  body: string,
): Promise<void> {
  const { number } = await post(`/repos/${REPO}/issues`, { title, body });
  await post(`/repos/${REPO}/issues/${number}/comments`, { body: "/lfg" });
}
