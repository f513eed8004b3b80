import { symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { homeOf, type WorkerEnv } from "../../launch/environment";
import type { Adapter } from "../adapter";

/** The folder in which the user's own copy of the CLI keeps its login. */
export function usersFolder({ config }: Adapter, env: WorkerEnv): string {
  return env[config.variable] || join(homeOf(env), config.folder);
}

/** Only sessions outlast a run, so that no agent can leave settings or hooks for the next one. */
export async function fillConfigFolder(
  folder: string,
  { config }: Adapter,
  contents: { sessionsFolder: string; files?: Record<string, string> },
): Promise<void> {
  await Promise.all([
    symlink(contents.sessionsFolder, join(folder, config.sessions)),
    ...Object.entries(contents.files ?? {}).map(([name, text]) => writeFile(join(folder, name), text)),
  ]);
}
