import type { Settings } from "@checkweigh/engine";
import { createStore } from "@checkweigh/store";
import { findDataDir, runningInstance } from "../backup/places";
import type { DoctorOptions } from "../deploy/options";
import { checkSettings, type Environment } from "../stack/environment";
import { withSavedSettings } from "../stack/saved-settings";
import { startEnvironment } from "../stack/start";
import { broken, examine, ok, warning, type Finding } from "./finding";
import { examineGitHub } from "./github";
import {
  checkAgents,
  checkDataFolder,
  checkDisk,
  checkGit,
  checkGitLfs,
  checkNode,
  checkSandbox,
} from "./machine";
import { checkPostgres, checkServer, checkTemporal } from "./services";

/** Looks at what `start` would use. It installs nothing, and starts no server. */
export async function doctor(options: DoctorOptions): Promise<void> {
  const checks = await examineAll(startEnvironment({ ...options, host: "" }), findDataDir(options.data));
  const isSound = checks.every(({ status }) => status !== "broken");
  console.log(options.json ? JSON.stringify({ ok: isSound, checks }) : table(checks));
  if (!isSound) process.exitCode = 1;
}

async function examineAll(env: Environment, dir: string): Promise<Finding[]> {
  const instance = await runningInstance(dir);
  const databaseUrl = env.DATABASE_URL ?? instance?.databaseUrl;
  const secret = env.CHECKWEIGH_SECRET ?? instance?.secret;
  let settings: Settings | undefined;
  const settingsFinding = await examine("Settings", async () => {
    settings = checkSettings(env);
    if (databaseUrl && secret) {
      const stack = { ...env, DATABASE_URL: databaseUrl, CHECKWEIGH_SECRET: secret };
      // If the database cannot be read, its own check says so.
      settings = await withSavedSettings(stack).catch(() => settings);
    }
    return ok("Every variable is valid.");
  });
  const url = env.CHECKWEIGH_URL ?? instance?.url;
  const server = await examine("Server", () => checkServer(url));
  const isServerUp = Boolean(url) && server.status !== "broken";

  const withSettings = (valid: Settings, { credential } = valid): Promise<Finding | Finding[]>[] => [
    examine("Disk", () => checkDisk(dir, valid.CHECKWEIGH_DISK_GB)),
    examine("Sandbox", () => checkSandbox(valid.CHECKWEIGH_SANDBOX)),
    examine("Agent CLIs", () => checkAgents(valid, isServerUp)),
    credential
      ? reposOf(valid, databaseUrl).then((repos) => examineGitHub({ ...valid, credential }, repos))
      : examine("GitHub", () =>
          (isServerUp ? warning : broken)(
            "This shell has no credential to check. Set GITHUB_TOKEN, or both GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY.",
          ),
        ),
  ];
  const findings = await Promise.all([
    examine("Node.js", () => checkNode()),
    examine("git", checkGit),
    examine("Git LFS", checkGitLfs),
    examine("Postgres", () => checkPostgres(databaseUrl, dir)),
    examine("Temporal", () => checkTemporal(env)),
    examine("Data folder", () => checkDataFolder(dir)),
    ...(settings ? withSettings(settings) : []),
  ]);
  return [settingsFinding, ...findings.flat(), server];
}

/** Those named, and those that the database remembers. If it cannot be read, its own check says so. */
async function reposOf(settings: Settings, databaseUrl: string | undefined): Promise<string[]> {
  const store = databaseUrl
    ? createStore({ url: databaseUrl, secret: settings.CHECKWEIGH_SECRET })
    : undefined;
  const connected = (await store?.repos().catch(() => [])) ?? [];
  await store?.close();
  const names = [...settings.CHECKWEIGH_REPOS, ...connected.map(({ currentName }) => currentName)];
  return [...new Map(names.map((name) => [name.toLowerCase(), name])).values()];
}

function table(checks: Finding[]): string {
  const width = Math.max(...checks.map(({ part }) => part.length));
  return checks
    .map(({ part, status, detail }) => `${status.padEnd(7)}  ${part.padEnd(width)}  ${detail}`)
    .join("\n");
}
