import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startGitHubSim, type GitHubSim } from "@checkweigh/github-sim";

export const REPO = "acme/shop";
export const WITH_PROOF = 'tests: ["true"]\nrisk: { merge: low }\n';
export const UNATTENDED = `${WITH_PROOF}proof: false\n`;

export interface Host {
  sim: GitHubSim;
  /** Removed by `close`. */
  folder: string;
  /** Opens issues that nobody has started, and returns their numbers. */
  file(count: number): Promise<number[]>;
  label(issue: number): Promise<void>;
  close(): Promise<void>;
}

/** A simulator with one repository, whose one check passes at once. */
export async function hostGitHub(policy = UNATTENDED, from?: string): Promise<Host> {
  const folder = mkdtempSync(join(tmpdir(), "checkweigh-bench-"));
  const sim = await startGitHubSim({ dir: join(folder, "github"), ci: () => [{ name: "tests" }] });
  const files = { ".checkweigh.yml": policy, "README.md": "# Shop\n" };
  sim.createRepo({ name: REPO, ...(from ? { from } : { files }) });

  async function post(path: string, sent: object): Promise<{ number: number }> {
    const { status, body } = await sim.as().rest("POST", `/repos/${REPO}${path}`, sent);
    if (status >= 300) throw new Error(`POST ${path} answered ${status}: ${body.message}`);
    return body;
  }
  return {
    sim,
    folder,
    async file(count) {
      const numbers = [];
      const issue = { title: "Add a note", body: "Add one file that holds a short note." };
      while (numbers.length < count) numbers.push((await post("/issues", issue)).number);
      await sim.idle();
      return numbers;
    },
    label: async (issue) => void (await post(`/issues/${issue}/labels`, { labels: ["route:ready"] })),
    async close() {
      await sim.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
