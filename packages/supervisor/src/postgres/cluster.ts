import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { identify } from "../process/identity";
import { postgresAccount, type Account } from "./account";

export const superuser = "checkweigh";
export const postgresEnv = { PATH: "/usr/bin:/bin", LC_ALL: "C" };

/** The folder that holds the cluster, and how Postgres gets at it. */
export interface Home {
  path: string;
  /** The same folder, as Postgres must name it. */
  inside: string;
  account?: Account;
  /** Descriptors that Postgres must inherit. The caller closes them. */
  files: number[];
}

/**
 * Root's data folder is closed to the account that runs Postgres. So Postgres inherits its own folder open,
 * and names it through /proc, which asks for no access to the folders above.
 */
export function openHome(dir: string): Home {
  const path = join(dir, "postgres");
  mkdirSync(path, { recursive: true, mode: 0o700 });
  const account = postgresAccount();
  return account && process.platform === "linux"
    ? { path, inside: "/proc/self/fd/3", account, files: [openSync(path, "r")] }
    : { path, inside: path, account, files: [] };
}

/** The major version that made the cluster, if there is one. */
export function clusterVersion(dir: string): string | undefined {
  const path = join(dir, "postgres", "cluster", "PG_VERSION");
  return existsSync(path) ? readFileSync(path, "utf8").trim() : undefined;
}

/** Made aside and then moved into place, so an interrupted first start leaves no half of a cluster. */
export async function createCluster(
  bin: string,
  home: Home,
  password: string,
  durable: boolean,
): Promise<void> {
  rmSync(join(home.path, "new"), { recursive: true, force: true });
  writeFileSync(join(home.path, "password"), password, { mode: 0o600 });
  await handOver(home);
  const args = [
    ...["-D", join(home.inside, "new"), "-U", superuser, "-E", "UTF8", "--locale=C"],
    ...[
      "-A",
      "scram-sha-256",
      `--pwfile=${join(home.inside, "password")}`,
      ...(durable ? [] : ["--no-sync"]),
    ],
  ];
  const initdb = spawn(join(bin, "initdb"), args, {
    cwd: "/",
    env: postgresEnv,
    stdio: ["ignore", "ignore", "pipe", ...home.files],
    ...home.account,
  });
  let errors = "";
  initdb.stderr?.on("data", (chunk: Buffer) => (errors += chunk.toString()));
  await once(initdb, "close");
  rmSync(join(home.path, "password"));
  if (initdb.exitCode !== 0)
    throw new Error(`Postgres could not make its files in ${home.path}:\n${errors.trim()}`);
  renameSync(join(home.path, "new"), join(home.path, "cluster"));
}

/** Readies a cluster that was copied from elsewhere, or whose server was killed. */
export async function reopenCluster(home: Home): Promise<void> {
  if (statSync(join(home.path, "cluster")).uid !== home.account?.uid) await handOver(home);
  const pidFile = join(home.path, "cluster", "postmaster.pid");
  if (!existsSync(pidFile)) return;
  // Postgres takes any process under the recorded id for a running server, even after a reboot.
  const owner = identify(Number.parseInt(readFileSync(pidFile, "utf8"), 10));
  if (!owner?.program.includes("postgres")) rmSync(pidFile);
}

async function handOver({ path, account }: Home): Promise<void> {
  if (account) await execa("chown", ["-Rh", `${account.uid}:${account.gid}`, path]);
}
