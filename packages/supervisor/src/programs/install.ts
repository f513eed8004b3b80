import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { execa, ExecaError } from "execa";
import { acquireLock } from "../folder/lock";
import type { Supervision } from "../process/supervise";
import { entries, executables } from "./search";

export type Progress = Omit<Supervision, "dir">;

export interface Installer {
  name: string;
  install(signal: AbortSignal): Promise<unknown>;
}

export interface Wanted {
  title: string;
  find(): Promise<string | undefined>;
  installers: Installer[];
  /** What to do by hand. */
  advice: string;
}

const installLimitMs = 15 * 60_000;

/** Shared by all checkouts. Root's is outside its home, which the account that runs Postgres cannot enter. */
export function cacheDir(): string {
  const { CHECKWEIGH_CACHE, XDG_CACHE_HOME } = process.env;
  if (CHECKWEIGH_CACHE) return resolve(CHECKWEIGH_CACHE);
  if (process.getuid?.() === 0) return "/var/cache/checkweigh";
  return join(XDG_CACHE_HOME || join(homedir(), ".cache"), "checkweigh");
}

/** Finds a program, trying each installer in turn until it is there. One process installs at a time. */
export async function findOrInstall(wanted: Wanted, { report, signal }: Progress): Promise<string> {
  const present = await wanted.find();
  if (present) return present;
  if (wanted.installers.length === 0) throw new Error(`${wanted.title} is not installed. ${wanted.advice}`);

  mkdirSync(cacheDir(), { recursive: true });
  const lock = await acquireLock(join(cacheDir(), "lock"), 3 * installLimitMs, signal);
  if (!lock.held) throw new Error(`Process ${lock.holder} is still installing into ${cacheDir()}. End it.`);
  try {
    const failures: string[] = [];
    let found = await wanted.find();
    for (const installer of wanted.installers) {
      if (found) break;
      report?.(`Installing ${wanted.title} with ${installer.name}. This happens once.`);
      const limit = AbortSignal.any([AbortSignal.timeout(installLimitMs), ...(signal ? [signal] : [])]);
      await installer.install(limit).catch((error) => failures.push(`${installer.name}: ${cause(error)}`));
      signal?.throwIfAborted();
      found = await wanted.find();
    }
    if (found) return found;
    const why = failures.join("; ") || "the installed copy does not run";
    throw new Error(`${wanted.title} could not be installed (${why}). ${wanted.advice}`);
  } finally {
    lock.release();
  }
}

/** The `bin` folders of a conda-forge package's finished installs in the cache. */
export function condaFolders(name: string, version?: string): string[] {
  return entries(cacheDir(), new RegExp(`^${name}${version ? `-${version}` : "(-\\d+)?"}$`))
    .filter((prefix) => existsSync(join(prefix, ".installed")))
    .map((prefix) => join(prefix, "bin"));
}

export function condaInstallers(name: string, version?: string): Installer[] {
  const prefix = join(cacheDir(), version ? `${name}-${version}` : name);
  const spec = version ? `${name}=${version}` : name;
  return ["micromamba", "mamba", "conda"].flatMap((tool) =>
    installerIfPresent(tool, async (path, cancelSignal) => {
      // A prefix cannot be moved into place, so a marker tells a finished one from an interrupted one.
      rmSync(prefix, { recursive: true, force: true });
      const args = ["create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", spec];
      await execa(path, args, { cancelSignal, env: { CONDA_NOTIFY_OUTDATED_CONDA: "false" } });
      writeFileSync(join(prefix, ".installed"), "");
    }),
  );
}

export function aptInstallers(name: string): Installer[] {
  if (process.getuid?.() !== 0) return [];
  return installerIfPresent("apt-get", async (path, cancelSignal) => {
    const options = { cancelSignal, env: { DEBIAN_FRONTEND: "noninteractive" } };
    await execa(path, ["update", "-q"], { ...options, reject: false });
    await execa(
      path,
      ["install", "-yq", "--no-install-recommends", "-o", "DPkg::Lock::Timeout=300", name],
      options,
    );
  });
}

export function brewInstallers(name: string): Installer[] {
  const env = { HOMEBREW_NO_ANALYTICS: "1", HOMEBREW_NO_AUTO_UPDATE: "1" };
  return installerIfPresent("brew", (path, cancelSignal) =>
    execa(path, ["install", name], { cancelSignal, env }),
  );
}

function installerIfPresent(
  name: string,
  install: (path: string, signal: AbortSignal) => Promise<unknown>,
): Installer[] {
  const [path] = executables(name);
  return path ? [{ name, install: (signal) => install(path, signal) }] : [];
}

function cause(error: unknown): string {
  const text = (error instanceof ExecaError && String(error.stderr ?? "").trim()) || String(error);
  return (text.split("\n").at(-1) ?? "").slice(0, 200);
}
