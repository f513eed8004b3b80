import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startGitHubSim, type GitHubSim } from "@checkweigh/github-sim";

export const REPO = "acme/shop";
export const WITH_PROOF = 'tests: ["true"]\nrisk: { merge: low }\n';
export const UNATTENDED = `${WITH_PROOF}proof: false\n`;

export const SMALL_ISSUE = { title: "Add a note", body: "Add one file that holds a short note." };

export interface Host {
  sim: GitHubSim;
  /** Removed by `close`. */
  folder: string;
  /** Opens issues that nobody has started, and returns their numbers. */
  file(count: number, repo?: string): Promise<number[]>;
  label(issue: number, repo?: string): Promise<void>;
  /** To a path under `/repos/`, as the maintainer or with that token. */
  post(path: string, sent: object, token?: string): Promise<{ number: number }>;
  close(): Promise<void>;
}

/** A simulator with one repository and any `others`, whose one check passes at once. */
export async function hostGitHub(policy = UNATTENDED, from?: string, others: string[] = []): Promise<Host> {
  const folder = mkdtempSync(join(tmpdir(), "checkweigh-bench-"));
  const sim = await startGitHubSim({ dir: join(folder, "github"), ci: () => [{ name: "tests" }] });
  const files = { ".checkweigh.yml": policy, "README.md": "# Shop\n" };
  for (const name of [REPO, ...others]) sim.createRepo({ name, ...(from ? { from } : { files }) });

  async function post(path: string, sent: object, token?: string): Promise<{ number: number }> {
    const { status, body } = await sim.as(token).rest("POST", `/repos/${path}`, sent);
    if (status >= 300) throw new Error(`POST ${path} answered ${status}: ${body.message}`);
    return body;
  }
  return {
    sim,
    folder,
    post,
    async file(count, repo = REPO) {
      const numbers = [];
      while (numbers.length < count) numbers.push((await post(`${repo}/issues`, SMALL_ISSUE)).number);
      await sim.idle();
      return numbers;
    },
    label: async (issue, repo = REPO) =>
      void (await post(`${repo}/issues/${issue}/labels`, { labels: ["route:ready"] })),
    async close() {
      await sim.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
