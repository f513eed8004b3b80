import { execFileSync } from "node:child_process";
import { accessSync, constants, existsSync, statfsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import type { McpServerDefinition, Settings } from "@checkweigh/engine";
import { detectSandbox, mcpTrouble, readinessOf } from "@checkweigh/runners";
import { executables } from "@checkweigh/supervisor";
import { broken, ok, warning, type Verdict } from "./finding";

const GB = 2 ** 30;

export function checkNode(version = process.versions.node): Verdict {
  const isRecent = version.localeCompare("20.19", "en", { numeric: true }) >= 0;
  return isRecent ? ok(version) : broken(`${version} is too old. Install Node.js 20.19 or later.`);
}

export function checkGit(): Verdict {
  const [git] = executables("git");
  if (!git) return broken("git is not on PATH. Install it.");
  const version = /\d+\.\d+\.\d+/.exec(execFileSync(git, ["--version"], { encoding: "utf8" }))?.[0] ?? "0";
  const isRecent = version.localeCompare("2.38", "en", { numeric: true }) >= 0;
  return isRecent ? ok(version) : broken(`${version} is too old. Install git 2.38 or later.`);
}

export function checkGitLfs(): Verdict {
  const [program] = executables("git-lfs");
  return program ? ok(program) : warning("git-lfs is not on PATH. Install it if a repository uses Git LFS.");
}

export async function checkSandbox(isWanted: boolean): Promise<Verdict> {
  if (!isWanted) return warning("Switched off, so agents have all of this user's access.");
  const sandbox = await detectSandbox();
  return sandbox.available
    ? ok(`${sandbox.kind} confined a test program.`)
    : broken(
        `${sandbox.reason.replace(/\.?$/, ".")} Or pass --no-sandbox, which gives agents all of this user's access.`,
      );
}

export function checkDataFolder(dir: string): Verdict {
  const existing = nearestExisting(dir);
  const stats = statSync(existing);
  if (!stats.isDirectory()) return broken(`${existing} is not a folder. Pass another --data.`);
  try {
    accessSync(existing, constants.W_OK | constants.X_OK);
  } catch {
    return broken(`This user cannot write to ${existing}. Change its owner, or pass another --data.`);
  }
  if (existing !== dir) return ok(`${dir} will be made at the first start.`);
  return stats.mode & 0o077 ? warning(`Other users can enter ${dir}. Close it with \`chmod 700\`.`) : ok(dir);
}

export function checkDisk(dir: string, workspacesGb: number): Verdict {
  const { bavail, bsize } = statfsSync(nearestExisting(dir));
  const freeGb = (bavail * bsize) / GB;
  const free = `${freeGb.toFixed(1)} GB free.`;
  if (freeGb < 1) return broken(`${free} Make room, or pass a --data on another disk.`);
  return freeGb < workspacesGb
    ? warning(`${free} Workspaces may take ${workspacesGb} GB: make room, or lower CHECKWEIGH_DISK_GB.`)
    : ok(free);
}

/** Programs and logins are looked up, never tried. Only the default runner is a must. */
export function checkAgents({ runners, CHECKWEIGH_RUNNER }: Settings, isServerUp: boolean): Verdict {
  const all = Object.entries(runners).map(([name, runner]) => ({
    name,
    ...readinessOf(runner, process.env),
  }));
  const ready = all.filter(({ status }) => status === "ready");
  const list = `Ready: ${ready.map(({ name, detail }) => `${name} (${detail})`).join(", ") || "none"}.`;
  const chosen = all.find(({ name }) => name === CHECKWEIGH_RUNNER);
  if (chosen?.status === "ready") return chosen.advice ? warning(`${list} ${chosen.advice}`) : ok(list);
  // A running server may have been given its runner by a flag, and its key by another shell.
  return (isServerUp || ready.length > 0 ? warning : broken)(
    `${list} The default runner is ${CHECKWEIGH_RUNNER}; CHECKWEIGH_RUNNER or --runner names another. ${chosen?.detail}`,
  );
}

/** Only a warning, since no repository need pick one, and the workers may be elsewhere. */
export function checkMcpServer(server: McpServerDefinition): Verdict {
  const trouble = mcpTrouble(server, process.env);
  return trouble ? warning(trouble) : ok(server.command);
}

function nearestExisting(path: string): string {
  return existsSync(path) ? path : nearestExisting(dirname(path));
}
