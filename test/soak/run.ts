import { randomUUID } from "node:crypto";
import { chmodSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { GitHubSim } from "@checkweigh/github-sim";
import { startCheckweigh, type Json, type Stack } from "../e2e/stack";
import { Random } from "../faults/time/random";
import { strike } from "./blows";
import { check, type Finding } from "./checker/check";
import { keepFiling } from "./filing";
import { mirrorOf, REPOS, startForge } from "./forge";
import { growthIn, readGauges, type Reading } from "./gauges";
import { meddle } from "./meddlers";
import { Operator } from "./operator";
import type { Options } from "./options";
import { Soak } from "./soak";

const AGENTS = 10;
/** Longer than any wait that ends by itself, so that a stall is given up on and the checker names what is left. */
const STALL_MS = 15 * 60_000;

export interface Outcome {
  counts: Soak["counts"];
  readings: Reading[];
  findings: Finding[];
  /** What failed and is no law's. */
  troubles: string[];
  /** Holds the log, the mirrors and the processes' logs if anything failed, and is gone otherwise. */
  folder: string;
}

export async function runSoak(options: Options): Promise<Outcome> {
  const folder = mkdtempSync(join(tmpdir(), "checkweigh-soak-"));
  const home = options.disk ? mkdtempSync(join(options.disk, "soak-")) : folder;
  // Postgres runs under an account of its own if we are root, and has to pass through.
  for (const path of [folder, home]) chmodSync(path, 0o755);
  const sim = await startForge(join(folder, "github"));
  let stack: Stack | undefined;
  try {
    stack = await start(sim, join(home, "data"));
    const soak = new Soak(options, new Random(options.seed), sim, stack);
    const readings = await work(soak);
    const findings = await judge(soak, folder);
    const troubles = [
      ...soak.open.map(({ repo, number }) => `${repo}#${number} did not finish`),
      ...growthIn(readings, options.issues),
    ];
    const hasFailed = troubles.length > 0 || findings.some(({ breaches }) => breaches.length > 0);
    await stack.stop();
    await sim.close();
    if (!hasFailed) for (const path of [folder, home]) rmSync(path, { recursive: true, force: true });
    return { counts: soak.counts, readings, findings, troubles, folder };
  } catch (error) {
    console.error(stack?.logs());
    await stack?.stop();
    await sim.close();
    throw error;
  }
}

async function start(sim: GitHubSim, data: string): Promise<Stack> {
  const { id, privateKey } = sim.app();
  const secret = randomUUID();
  const agent = readFileSync(join(import.meta.dirname, "agent.sh"), "utf8");
  const repos = REPOS.flatMap((repo) => ["--repo", repo]);
  const stack = await startCheckweigh(
    [...repos, "--data", data, "--agents", String(AGENTS), "--runner-command", agent],
    {
      GITHUB_API_URL: sim.apiUrl,
      GITHUB_APP_ID: String(id),
      GITHUB_APP_PRIVATE_KEY: privateKey,
      GITHUB_WEBHOOK_SECRET: secret,
      CHECKWEIGH_PACING: "false",
    },
  );
  sim.setWebhook({ url: `${stack.dashboardUrl}/api/github/webhook`, secret });
  return stack;
}

/** Runs until every issue has finished and every blow has fallen. Gives the gauges at each tenth. */
async function work(soak: Soak): Promise<Reading[]> {
  const { issues } = soak.options;
  const operator = new Operator(soak);
  const readings: Reading[] = [];
  const striking = strike(soak);
  let best = { finished: 0, at: Date.now() };

  async function follow(): Promise<void> {
    await keepFiling(soak);
    if (soak.finished > best.finished) best = { finished: soak.finished, at: Date.now() };
    if (soak.finished === issues) await striking;
    if (soak.finished >= ((readings.length + 1) * issues) / 10) {
      // It fails while a process is down, and is then tried at the next turn.
      const reading = await readGauges(soak).catch(() => null);
      if (reading) console.error(JSON.stringify(readings[readings.push(reading) - 1]));
    }
    soak.isOver = readings.at(-1)?.issues === issues || Date.now() - best.at > STALL_MS;
  }
  await Promise.all([
    soak.repeat(1000, follow),
    soak.repeat(1000, () => operator.look()),
    soak.repeat(4000, () => meddle(soak)),
    striking,
  ]).finally(() => (soak.isOver = true));
  return readings;
}

async function judge({ stack, sim }: Soak, folder: string): Promise<Finding[]> {
  // A train finishes a moment after its members.
  const isBusy = async (): Promise<boolean> =>
    (await stack.api("/status")).items.some(({ outcome }: Json) => !outcome);
  for (let tries = 0; tries < 60 && (await isBusy()); tries += 1) await sleep(1000);
  const log = join(folder, "log.jsonl");
  const { code, stderr } = await stack.cli("export", log);
  if (code !== 0) throw new Error(`The log could not be exported: ${stderr}`);
  const mirrors: Record<string, string> = {};
  for (const repo of REPOS) mirrors[repo] = await mirrorOf(sim, repo, join(folder, "mirrors", repo));
  return check(log, mirrors);
}
