import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { seedDemo } from "@checkweigh/demo";
import type { GitHubSim } from "@checkweigh/github-sim";
import { keepSecret } from "@checkweigh/supervisor";
import { UsageError } from "../usage-error";
import { copySubmodules } from "./demo-submodules";
import type { Environment } from "./environment";
import { layout } from "./layout";

/** The repository to serve: a copy of `source`, else the one that this folder served last, else the sample. */
export async function demoRepository(sim: GitHubSim, dir: string, source?: string): Promise<string> {
  const record = join(dir, "demo-repository");
  if (!source && existsSync(record)) return readFileSync(record, "utf8");
  const repo = source ? copyRepository(sim, source) : await seedDemo(sim, { projectDir: layout.demoProject });
  writeFileSync(record, repo);
  return repo;
}

/** The copies of `source`'s submodules, which the demo lists as an admin would. */
export function demoLinkedRepos(sim: GitHubSim, dir: string, repo: string, source?: string): string {
  const record = join(dir, "demo-linked-repos");
  const before = existsSync(record) ? readFileSync(record, "utf8").split(",") : [];
  try {
    const copied = source ? copySubmodules(sim, resolve(source), repo) : [];
    const names = [...new Set([...before, ...copied])].filter(Boolean).join(",");
    writeFileSync(record, names);
    return names;
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

/** Makes Checkweigh an App of the simulator, with webhooks, and returns the variables that say so. */
export function connectAsApp(sim: GitHubSim, dir: string, dashboardUrl: string): Environment {
  const { id, privateKey } = sim.app();
  const secret = keepSecret(join(dir, "webhook-secret"));
  sim.setWebhook({ url: `${dashboardUrl}/api/github/webhook`, secret });
  return {
    GITHUB_API_URL: sim.apiUrl,
    GITHUB_APP_ID: String(id),
    GITHUB_APP_PRIVATE_KEY: privateKey,
    GITHUB_WEBHOOK_SECRET: secret,
  };
}

function copyRepository(sim: GitHubSim, source: string): string {
  const from = resolve(source);
  const words = basename(from)
    .replace(/\.git$/, "")
    .match(/\w+/g);
  const name = `demo/${words?.join("-").slice(0, 100) ?? "project"}`;
  try {
    if (!sim.hasRepo(name)) sim.createRepo({ name, from });
    return name;
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}
