import { RepoName, type Settings } from "@checkweigh/engine";
import { detectSandbox } from "@checkweigh/runners";
import { openSupervisor } from "@checkweigh/supervisor";
import { UsageError } from "../usage-error";
import { chooseAddress } from "./address";
import { announce } from "./announce";
import { startApps } from "./apps";
import { checkGitHub } from "./check-github";
import { defaultPort, type StartOptions } from "./options";
import { claimDataDir, defaultDataDir, isClaimed } from "./data-folder";
import { checkSettings, withOptions, type Environment } from "./environment";
import { untilStopped } from "./lifetime";
import { checkPrerequisites, warnOfMissingRunner } from "./prerequisites";
import { withSavedSettings } from "./saved-settings";
import { startServices } from "./services";

export async function start(options: StartOptions): Promise<void> {
  const env = startEnvironment(options);
  const settings = checkSettings(env);
  const folder = options.data ?? defaultDataDir();
  // Only a database can hold a saved credential.
  if (!isClaimed(folder) && !env.DATABASE_URL) requireCredential(settings);
  checkPrerequisites();
  await Promise.all([checkGitHub(settings), settings.CHECKWEIGH_SANDBOX && requireSandbox()]);
  const dir = claimDataDir(folder, "start");

  await untilStopped(async (lifetime) => {
    const supervisor = await openSupervisor({ dir, report: console.error, signal: lifetime.signal });
    lifetime.defer(supervisor.stop);
    const address = await chooseAddress(dir, options.host, options.port ?? defaultPort);
    const services = await startServices(supervisor, dir, env);
    const saved = await withSavedSettings({ ...env, ...services.env });
    requireCredential(saved);
    if (!settings.credential && saved.CHECKWEIGH_REPOS.length > 0) await checkGitHub(saved);
    if (saved.credential) warnOfMissingRunner(saved);
    const running = await startApps({ supervisor, lifetime, services, address }, env);

    const github = {
      githubUrl: settings.GITHUB_API_URL,
      githubToken: null,
      repo: settings.CHECKWEIGH_REPOS[0] ?? null,
      cloneUrl: null,
    };
    announce({ ...running, ...github }, { json: options.json, headline: headlineOf(saved), data: dir });
  });
}

function requireCredential({ credential, CHECKWEIGH_REPOS: repos }: Settings): void {
  if (credential || repos.length === 0) return;
  throw new UsageError(
    "Set GITHUB_TOKEN, or both GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY. Or name no repository, and set up in the browser.",
  );
}

function headlineOf({ credential, CHECKWEIGH_REPOS: repos }: Settings): string {
  if (!credential)
    return "Checkweigh is running. Open the login link to connect GitHub and pick repositories.";
  return repos.length > 0
    ? `Checkweigh is running on ${repos.join(", ")}. Label an issue route:ready to start work on it.`
    : "Checkweigh is running on the repositories of earlier starts. Add one in Settings, or with --repo owner/name.";
}

export function startEnvironment(options: StartOptions): Environment {
  const env = withOptions(process.env, options);
  if (options.githubUrl) env.GITHUB_API_URL = options.githubUrl;
  env.GITHUB_API_URL &&= env.GITHUB_API_URL.trim().replace(/\/+$/, "");
  env.GITHUB_TOKEN &&= env.GITHUB_TOKEN.trim();
  if (options.repo)
    env.CHECKWEIGH_REPOS = [env.CHECKWEIGH_REPOS ?? "", ...options.repo.map(repoName)].join(" ");
  return env;
}

/** Also reads the address of a repository, as pasted from a browser or a git remote. */
function repoName(text: string): string {
  const name = text
    .trim()
    .replace(/^(https?:\/\/[^/]+\/|git@[^:]+:)/i, "")
    .replace(/(\.git)?\/?$/, "");
  if (RepoName.safeParse(name).success) return name;
  throw new UsageError(`--repo must look like owner/name, not ${JSON.stringify(name)}.`);
}

export async function requireSandbox(): Promise<void> {
  const sandbox = await detectSandbox();
  if (sandbox.available) return;
  throw new UsageError(
    `Agents cannot be sandboxed here. ${sandbox.reason.replace(/\.?$/, ".")} Or pass --no-sandbox, which gives agents all of this user's access.`,
  );
}
