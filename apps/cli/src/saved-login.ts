import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

export interface SavedLogin {
  url: string;
  token: string;
  dataDir: string;
}

/** The agents' sandbox hides this folder. It holds one file for each running Checkweigh. */
function loginsFolder(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "checkweigh", "logins");
}

/** Saves this process's login for client commands, and returns the way to forget it. */
export function saveLogin(login: SavedLogin): () => void {
  mkdirSync(loginsFolder(), { recursive: true, mode: 0o700 });
  for (const { path, running } of loginFiles()) if (!running) rmSync(path, { force: true });
  const path = join(loginsFolder(), `${Date.now()}-${process.pid}.json`);
  writeFileSync(path, JSON.stringify(login), { mode: 0o600 });
  return () => rmSync(path, { force: true });
}

/** The login of the Checkweigh that this user started last, among those that still run. */
export function readSavedLogin(): SavedLogin | undefined {
  for (const { path } of loginFiles().filter(({ running }) => running)) {
    try {
      return JSON.parse(readFileSync(path, "utf8")) as SavedLogin;
    } catch {
      // Its process is starting or stopping right now.
    }
  }
  return undefined;
}

function loginFiles(): { path: string; running: boolean }[] {
  try {
    return readdirSync(loginsFolder())
      .sort()
      .reverse()
      .flatMap((name) => {
        const pid = Number(/^\d+-(\d+)\.json$/.exec(name)?.[1]);
        return pid ? [{ path: join(loginsFolder(), name), running: isRunning(pid) }] : [];
      });
  } catch {
    return [];
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
