import { FORGE_NAMES, type Settings } from "@checkweigh/engine";
import { createStore } from "@checkweigh/store";
import { findDataDir, runningInstance } from "../backup/places";
import type { DoctorOptions } from "../deploy/options";
import { credentialAdvice } from "../stack/check-forge";
import { checkSettings, type Environment } from "../stack/environment";
import { settingsByNote } from "../stack/forge-note";
import { withSavedSettings } from "../stack/saved-settings";
import { startEnvironment } from "../stack/start";
import { UsageError } from "../usage-error";
import { broken, examine, ok, warning, type Finding } from "./finding";
import { examineGitea } from "./gitea";
import { examineGitHub } from "./github";
import {
  checkAgents,
  checkDataFolder,
  checkDisk,
  checkGit,
  checkGitLfs,
  checkMcpServer,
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
    settings = await settingsOf(env, dir, databaseUrl, secret);
    return ok("Every variable is valid.");
  });
  const url = env.CHECKWEIGH_URL ?? instance?.url;
  const server = await examine("Server", () => checkServer(url));
  const isServerUp = Boolean(url) && server.status !== "broken";

  const withSettings = (valid: Settings, { credential } = valid): Promise<Finding | Finding[]>[] => [
    examine("Disk", () => checkDisk(dir, valid.CHECKWEIGH_DISK_GB)),
    examine("Sandbox", () => checkSandbox(valid.CHECKWEIGH_SANDBOX)),
    examine("Agent CLIs", () => checkAgents(valid, isServerUp)),
    ...Object.entries(valid.CHECKWEIGH_MCP_SERVERS).map(([name, server]) =>
      examine(`MCP server ${name}`, () => checkMcpServer(server)),
    ),
    credential
      ? reposOf(valid, databaseUrl).then((repos) =>
          valid.GITEA_URL
            ? examineGitea({ ...valid, GITEA_URL: valid.GITEA_URL, credential }, repos)
            : examineGitHub({ ...valid, credential }, repos),
        )
      : examine(FORGE_NAMES[valid.forge], () =>
          (isServerUp ? warning : broken)(
            `This shell has no credential to check. ${credentialAdvice(valid)}`,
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

async function settingsOf(
  env: Environment,
  dir: string,
  databaseUrl?: string,
  secret?: string,
): Promise<Settings> {
  const given = checkSettings(env);
  if (!databaseUrl) return settingsByNote(dir, env);
  const stack = { ...env, DATABASE_URL: databaseUrl, ...(secret && { CHECKWEIGH_SECRET: secret }) };
  return withSavedSettings(stack, ({ current }) => current).catch((error: unknown) => {
    if (error instanceof UsageError) throw error;
    // If the database cannot be read, its own check says so.
    return given;
  });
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
