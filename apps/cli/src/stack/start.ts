import { FORGE_NAMES, RepoName, type LiveSettings, type Settings } from "@checkweigh/engine";
import { detectSandbox } from "@checkweigh/runners";
import { openSupervisor } from "@checkweigh/supervisor";
import { UsageError } from "../usage-error";
import { chooseAddress } from "./address";
import { announce } from "./announce";
import { startApps } from "./apps";
import { checkForge, credentialAdvice } from "./check-forge";
import { defaultPort, type StartOptions } from "./options";
import { claimDataDir, defaultDataDir, isClaimed } from "./data-folder";
import { lessDisconnected } from "./disconnected";
import { checkSettings, withOptions, type Environment } from "./environment";
import { noteForge } from "./forge-note";
import { untilStopped } from "./lifetime";
import { checkPrerequisites, warnOfMissingRunner } from "./prerequisites";
import { withSavedSettings } from "./saved-settings";
import { startServices } from "./services";

export async function start(options: StartOptions): Promise<void> {
  const env = startEnvironment(options);
  const settings = checkSettings(env);
  const folder = options.data ?? defaultDataDir();
  // A database may remember a forge and hold a credential, so where there is one, the forge is checked once it runs.
  const isNew = !isClaimed(folder) && !env.DATABASE_URL;
  if (isNew) requireCredential(settings);
  checkPrerequisites();
  await Promise.all([isNew && checkForge(settings), settings.CHECKWEIGH_SANDBOX && requireSandbox()]);
  const dir = claimDataDir(folder, "start");

  await untilStopped(async (lifetime) => {
    const supervisor = await openSupervisor({ dir, report: console.error, signal: lifetime.signal });
    lifetime.defer(supervisor.stop);
    const address = await chooseAddress(dir, options.host, options.port ?? defaultPort);
    const services = await startServices(supervisor, dir, env);
    // One that was disconnected may be gone from the forge, so it is not checked there.
    const repos = await lessDisconnected(services.env, settings.CHECKWEIGH_REPOS);
    const stackEnv = { ...env, ...services.env, CHECKWEIGH_REPOS: repos.join(" ") };
    const live = await withSavedSettings(stackEnv, (read) => claimForge(read, isNew));
    const saved = live.current;
    if (services.postgres) {
      noteForge(dir, live);
      // Set-up may yet choose one. If the database cannot be read by then, the next start notes it.
      if (!live.servedForge)
        lifetime.defer(() =>
          withSavedSettings(stackEnv, (read) => noteForge(dir, read)).catch(() => undefined),
        );
    }
    if (saved.credential) warnOfMissingRunner(saved);
    const running = await startApps({ supervisor, lifetime, services, address }, env);

    const forge = {
      githubUrl: saved.GITEA_URL ? `${saved.GITEA_URL}/api/v1` : saved.GITHUB_API_URL,
      githubToken: null,
      repo: settings.CHECKWEIGH_REPOS[0] ?? null,
      cloneUrl: null,
    };
    announce(
      { ...running, ...forge },
      { json: options.json, headline: headlineOf(saved, live.chosenForge !== null), data: dir },
    );
  });
}

async function claimForge(live: LiveSettings, isChecked: boolean): Promise<LiveSettings> {
  requireCredential(live.current);
  // A saved credential that has lapsed must not keep the admin from the screen that replaces it.
  const mustWork = live.isGiven.credential || live.current.CHECKWEIGH_REPOS.length > 0;
  if (mustWork && !isChecked) await checkForge(live.current);
  await live.claimForge();
  return live;
}

function requireCredential(settings: Settings): void {
  if (settings.credential || settings.CHECKWEIGH_REPOS.length === 0) return;
  const unnamed =
    settings.GITEA_TOKEN && !settings.GITEA_URL ? " GITEA_TOKEN is used only with --gitea-url." : "";
  throw new UsageError(
    `${credentialAdvice(settings)} Or name no repository, and set up in the browser.${unnamed}`,
  );
}

function headlineOf(
  { forge, credential, GITEA_URL, CHECKWEIGH_REPOS: repos }: Settings,
  isChosen: boolean,
): string {
  if (!credential)
    return `Checkweigh is running. Open the login link to connect ${isChosen ? FORGE_NAMES[forge] : "GitHub or Gitea,"} and pick repositories.`;
  const where = GITEA_URL ? `, at ${GITEA_URL}` : "";
  return repos.length > 0
    ? `Checkweigh is running on ${repos.join(", ")}${where}. Label an issue route:ready to start work on it.`
    : `Checkweigh is running on the repositories of earlier starts${where}. Add one in Settings, or with --repo owner/name.`;
}

export function startEnvironment(options: StartOptions, base: Environment = process.env): Environment {
  const env = withOptions(base, options);
  if (options.giteaUrl) env.GITEA_URL = options.giteaUrl;
  if (options.githubUrl) {
    env.GITHUB_API_URL = options.githubUrl;
    delete env.GITEA_URL;
  }
  env.GITHUB_API_URL &&= env.GITHUB_API_URL.trim().replace(/\/+$/, "");
  env.GITHUB_TOKEN &&= env.GITHUB_TOKEN.trim();
  if (options.repo)
    env.CHECKWEIGH_REPOS = [
      env.CHECKWEIGH_REPOS ?? "",
      ...options.repo.map((text) => repoName(text, env.GITEA_URL)),
    ].join(" ");
  return env;
}

/** Also reads the address of a repository, as pasted from a browser or a git remote. A Gitea may be under a path. */
function repoName(text: string, giteaUrl: string | undefined): string {
  const name = text
    .trim()
    .replace(giteaUrl ? `${giteaUrl.replace(/\/+$/, "")}/` : "", "")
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
