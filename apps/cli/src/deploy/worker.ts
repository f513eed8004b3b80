import { pathToFileURL } from "node:url";
import { openSupervisor } from "@checkweigh/supervisor";
import { checkForge } from "../stack/check-forge";
import { claimDataDir, defaultDataDir } from "../stack/data-folder";
import { checkSettings, withOptions } from "../stack/environment";
import { layout } from "../stack/layout";
import { whenNpmEnds } from "../stack/lifetime";
import { checkPrerequisites, warnOfMissingRunner } from "../stack/prerequisites";
import { withSavedSettings } from "../stack/saved-settings";
import { requireSandbox } from "../stack/start";
import type { WorkerOptions } from "./options";
import { adopt, requireMigrated, requireVariables } from "./external";
import { logConsoleAsJson } from "./json-console";

/** Becomes the worker. Whatever started this process restarts it and collects its log. */
export async function worker(options: WorkerOptions): Promise<void> {
  const env = withOptions(process.env, options);
  if (options.healthPort) env.CHECKWEIGH_HEALTH_PORT = String(options.healthPort);
  requireVariables(env, ["DATABASE_URL", "TEMPORAL_ADDRESS", "CHECKWEIGH_URL", "CHECKWEIGH_SECRET"]);
  const settings = checkSettings(env);
  checkPrerequisites();
  await Promise.all([
    requireMigrated(settings.DATABASE_URL),
    settings.CHECKWEIGH_SANDBOX && requireSandbox(),
  ]);
  await withSavedSettings(env, async ({ isGiven, current }) => isGiven.credential && checkForge(current));
  const dir = claimDataDir(options.data ?? defaultDataDir(), "start");
  // Only for its lock, which lasts as long as this process: two workers in one folder would end each other's runs.
  await openSupervisor({ dir });

  adopt({ ...env, CHECKWEIGH_DATA: dir });
  logConsoleAsJson("worker");
  warnOfMissingRunner(settings);
  whenNpmEnds(() => process.kill(process.pid, "SIGTERM"));
  await import(pathToFileURL(layout.worker).href).catch((error: unknown) => {
    console.error(`The worker failed. If it never got ready, run \`checkweigh doctor\`. ${String(error)}`);
    // Its connections would keep the process alive.
    process.exit(1);
  });
}
