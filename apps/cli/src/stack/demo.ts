import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startGitHubSim } from "@checkweigh/github-sim";
import { detectSandbox } from "@checkweigh/runners";
import { keepPort, openSupervisor, removeWhenOrphaned } from "@checkweigh/supervisor";
import { chooseAddress } from "./address";
import { announce } from "./announce";
import { startApps } from "./apps";
import { defaultPort, type DemoOptions } from "./options";
import { claimDataDir } from "./data-folder";
import { demoEnvironment } from "./demo-environment";
import { connectAsApp, demoLinkedRepos, demoRepository } from "./demo-github";
import { lessDisconnected } from "./disconnected";
import { checkSettings } from "./environment";
import { untilStopped, type Lifetime } from "./lifetime";
import { checkPrerequisites, warnOfMissingRunner } from "./prerequisites";
import { startServices } from "./services";

export async function demo(options: DemoOptions): Promise<void> {
  const env = demoEnvironment(process.env, options);
  const settings = checkSettings(env);
  checkPrerequisites();

  await untilStopped(async (lifetime) => {
    const dir = claimDataDir(options.data ?? temporaryFolder(lifetime), "demo");
    const supervisor = await openSupervisor({ dir, report: console.error, signal: lifetime.signal });
    lifetime.defer(supervisor.stop);
    const address = await chooseAddress(dir, "127.0.0.1", options.port ?? defaultPort);

    const sim = await startGitHubSim({ dir: join(dir, "github"), port: await keepPort(dir, "github") });
    // The worker stops first, so that it does not lose GitHub in the middle of a step.
    lifetime.defer(() => supervisor.stop().finally(() => sim.close()));
    const repo = await demoRepository(sim, dir, options.repo);
    const linked = demoLinkedRepos(sim, dir, repo, options.repo);
    const [services, sandboxed] = await Promise.all([
      startServices(supervisor, dir, env),
      settings.CHECKWEIGH_SANDBOX && canSandbox(),
    ]);
    warnOfMissingRunner(settings);
    const isConnected = (await lessDisconnected(services.env, [repo])).length > 0;
    const running = await startApps(
      { supervisor, lifetime, services, address },
      {
        ...env,
        ...connectAsApp(sim, dir, address.url),
        CHECKWEIGH_REPOS: repo,
        CHECKWEIGH_LINKED_REPOS: linked,
        CHECKWEIGH_SANDBOX: String(sandboxed),
      },
    );

    announce(
      { ...running, githubUrl: sim.apiUrl, githubToken: sim.token, repo, cloneUrl: sim.cloneUrl(repo) },
      {
        json: options.json,
        headline: `Checkweigh is running${isConnected ? ` on ${repo}` : ""}. ${env.CHECKWEIGH_BANNER}`,
        data: options.data ? dir : `${dir} (removed on exit)`,
      },
    );
  });
}

function temporaryFolder(lifetime: Lifetime): string {
  const dir = mkdtempSync(join(tmpdir(), "checkweigh-demo-"));
  lifetime.defer(removeWhenOrphaned(dir));
  lifetime.defer(() => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  return dir;
}

async function canSandbox(): Promise<boolean> {
  const sandbox = await detectSandbox();
  if (!sandbox.available) console.error(`Agents will run with no sandbox. ${sandbox.reason}`);
  return sandbox.available;
}
