import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { startGitHubSim, type GitHubSim } from "@checkweigh/github-sim";
import type { Json } from "../e2e/stack";

const COMMON = 'tests: ["sh test.sh"]\nlimits: { runMinutes: 2 }\n';

/** One whose merges a person approves, one with trains, and one that is left alone. */
export const POLICIES = {
  "acme/shop": `${COMMON}risk: { merge: high }\n`,
  "acme/depot": `${COMMON}risk: { merge: high }\ndelivery: train\ntrain: { minutes: 1 }\n`,
  "acme/kiosk": `${COMMON}risk: { merge: low }\n`,
};
export type Repo = keyof typeof POLICIES;
export const REPOS = Object.keys(POLICIES) as Repo[];

const FILES = {
  "test.sh": 'set -e\nfor test in tests/*.sh; do . "./$test"; done\n',
  "lib/0.sh": "value_0=0\n",
  "tests/0.sh": '. ./lib/0.sh; [ "$value_0" = 0 ]\n',
  NOTES: "Notes\n",
};

/** The simulator, whose CI runs each repository's tests. */
export async function startForge(dir: string): Promise<GitHubSim> {
  const sim = await startGitHubSim({ dir });
  for (const name of REPOS) sim.createRepo({ name, files: { ...FILES, ".checkweigh.yml": POLICIES[name] } });
  return sim;
}

/** As the maintainer, or with another token. Null if it is refused, as when the subject has been merged meanwhile. */
export async function call(sim: GitHubSim, route: string, body?: object, token?: string): Promise<Json> {
  const [method = "", path = ""] = route.split(" ");
  const reply = await sim.as(token).rest(method, `/repos/${path}`, body);
  return reply.status < 300 ? reply.body : null;
}

export async function mirrorOf(sim: GitHubSim, repo: string, folder: string): Promise<string> {
  await promisify(execFile)("git", ["clone", "--quiet", "--mirror", sim.cloneUrl(repo), folder]);
  return folder;
}
