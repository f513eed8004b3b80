import { mkdir, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Guidance } from "@checkweigh/engine";
import { homeOf, type WorkerEnv } from "../../launch/environment";
import type { ConfigFolder } from "../adapter";
import { guidanceFiles } from "./guidance-files";

/** The folder in which the user's own copy of the CLI keeps its login. */
export function usersFolder({ variable, folder, within = "" }: ConfigFolder, env: WorkerEnv): string {
  return join(env[variable] || join(homeOf(env), folder), within);
}

/** Only sessions outlast a run, so that no agent can leave settings or hooks for the next one. */
export async function fillConfigFolder(
  folder: string,
  config: ConfigFolder,
  contents: { sessionsFolder: string; files?: Record<string, string>; guidance?: Guidance },
): Promise<void> {
  const files = [
    ...(contents.guidance ? guidanceFiles(contents.guidance, config.guidance) : []),
    ...Object.entries(contents.files ?? {}).map(([path, content]) => ({
      path,
      content,
      isExecutable: false,
    })),
  ];
  await symlink(contents.sessionsFolder, join(folder, config.sessions));
  for (const { path, content, isExecutable } of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content, { mode: isExecutable ? 0o755 : 0o644 });
  }
}
