import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  condaFolders,
  condaInstallers,
  executables,
  findOrInstall,
} from "../../../packages/supervisor/src/index";
import { temporaryFolder } from "../project/checkout";
import { checkout, freshMachine, launch, type Outcome } from "./programs";

/** What `docker-compose config` makes of the checkout's files, beside a .env with these variables. */
export async function composeConfig(file: string, variables: Record<string, string>): Promise<Outcome> {
  const wanted = {
    title: "Docker Compose",
    find: async () =>
      executables("docker-compose", condaFolders("docker-compose"))[0] ?? executables("docker-compose")[0],
    installers: condaInstallers("docker-compose"),
    advice: "Put docker-compose 2.24 or later, or micromamba, on PATH.",
  };
  const program = await findOrInstall(wanted, { report: console.error });
  const cwd = temporaryFolder();
  for (const name of ["docker-compose.yml", "docker-compose.services.yml"])
    copyFileSync(join(checkout, name), join(cwd, name));
  const lines = Object.entries(variables).map(([name, value]) => `${name}='${value}'\n`);
  writeFileSync(join(cwd, ".env"), lines.join(""));
  return launch([program, "--file", file, "config", "--format", "json"], { cwd, env: freshMachine() }).ended;
}
