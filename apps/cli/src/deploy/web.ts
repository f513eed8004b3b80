import { pathToFileURL } from "node:url";
import { chooseAddress } from "../stack/address";
import { claimDataDir, defaultDataDir } from "../stack/data-folder";
import { checkSettings, withOptions } from "../stack/environment";
import { layout } from "../stack/layout";
import { whenNpmEnds } from "../stack/lifetime";
import { checkPrerequisites } from "../stack/prerequisites";
import { withSavedSettings } from "../stack/saved-settings";
import type { WebOptions } from "./options";
import { adopt, requireMigrated, requireVariables } from "./external";
import { logConsoleAsJson } from "./json-console";

const STOP_MS = 1000;

/** Becomes the web app. Whatever started this process restarts it and collects its log. */
export async function web(options: WebOptions): Promise<void> {
  const env = withOptions(process.env, options);
  requireVariables(env, ["DATABASE_URL", "CHECKWEIGH_URL", "CHECKWEIGH_SECRET"]);
  const settings = checkSettings(env);
  checkPrerequisites();
  await requireMigrated(settings.DATABASE_URL);
  // Only a worker, which has tried the credential, makes a database remember the forge of the variables.
  await withSavedSettings(env, () => undefined);
  const dir = claimDataDir(options.data ?? defaultDataDir(), "start");
  const { host, port } = await chooseAddress(dir, options.host, options.port);

  // The web app shares the worker's settings, but never calls Temporal.
  adopt({ TEMPORAL_ADDRESS: "unused", ...env, CHECKWEIGH_DATA: dir });
  adopt({ NODE_ENV: "production", HOSTNAME: host, PORT: String(port), NEXT_MANUAL_SIG_HANDLE: "true" });
  logConsoleAsJson("web");
  // An open dashboard's event stream keeps the server from ever closing by itself.
  const stop = (): void => void setTimeout(() => process.exit(0), STOP_MS);
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, stop);
  whenNpmEnds(stop);
  await import(pathToFileURL(layout.web).href);
}
