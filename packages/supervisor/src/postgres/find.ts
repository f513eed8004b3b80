import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import {
  aptInstallers,
  brewInstallers,
  condaFolders,
  condaInstallers,
  findOrInstall,
  type Progress,
} from "../programs/install";
import { entries, executables, pathFolders } from "../programs/search";
import { postgresAccount } from "./account";

const oldestMajor = 14;

/** The folder that holds `postgres` and `initdb`. An existing cluster needs the `major` that made it. */
export function findPostgres({ major, ...progress }: Progress & { major?: string } = {}): Promise<string> {
  const debian = major ? `postgresql-${major}` : "postgresql";
  const homebrew = `postgresql@${major ?? 17}`;
  const wanted = {
    title: major ? `Postgres ${major}` : "Postgres",
    find: () => installed(major),
    installers: [
      ...condaInstallers("postgresql", major),
      ...aptInstallers(debian),
      ...brewInstallers(homebrew),
    ],
    advice: `Run \`sudo apt-get install ${debian}\` or \`brew install ${homebrew}\`, or set DATABASE_URL.`,
  };
  return findOrInstall(wanted, progress);
}

export async function installed(major: string | undefined): Promise<string | undefined> {
  const usualPlaces = [
    ...entries("/usr/lib/postgresql", /^\d+$/),
    ...entries("/usr", /^pgsql-\d+$/),
    ...["/opt/homebrew", "/usr/local", "/home/linuxbrew/.linuxbrew"].flatMap((brew) =>
      entries(join(brew, "opt"), /^postgresql(@\d+)?$/),
    ),
  ].map((prefix) => join(prefix, "bin"));
  for (const path of executables("postgres", [
    ...pathFolders(),
    ...usualPlaces,
    ...condaFolders("postgresql"),
  ])) {
    const bin = dirname(realpathSync(path));
    if (executables("initdb", [bin]).length === 0) continue;
    // Run as its own account, which may not be able to reach a copy that root can.
    const { stdout } = await execa(join(bin, "postgres"), ["--version"], {
      cwd: "/",
      reject: false,
      ...postgresAccount(),
    });
    const found = Number(/\(PostgreSQL\) (\d+)/.exec(stdout ?? "")?.[1]);
    if (major ? found === Number(major) : found >= oldestMajor) return bin;
  }
  return undefined;
}
