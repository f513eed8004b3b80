import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

export interface ProcessIdentity {
  program: string;
  parent: number;
  /** Ids are reused, so only an id together with this names one process. */
  birth: string;
}

/** Undefined when no process runs under the id. */
export function identify(pid: number): ProcessIdentity | undefined {
  if (!Number.isSafeInteger(pid) || pid < 1) return undefined;
  return process.platform === "linux" ? fromProc(pid) : fromPs(pid);
}

/** A file name that names this very process, for `runningProcess` to read. */
export function processTag(pid: number): string {
  return `${pid}_${identify(pid)?.birth ?? "gone"}`;
}

/** The files in a folder that are named by a tag. Anything else there is not ours to touch. */
export function tagsIn(folder: string): string[] {
  return readdirSync(folder).filter((name) => /^\d+_[\w:-]+$/.test(name));
}

/** The id in a tag, if the process that it was made for still runs. */
export function runningProcess(tag: string): number | undefined {
  const [pid, birth] = tag.split("_");
  return birth && identify(Number(pid))?.birth === birth ? Number(pid) : undefined;
}

/** A negative id is a process group. Signalling one that has ended is no error. */
export function sendSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended.
  }
}

function fromProc(pid: number): ProcessIdentity | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (fields[0] === "Z") return undefined;
    const program = stat.slice(stat.indexOf("(") + 1, stat.lastIndexOf(")"));
    return { program, parent: Number(fields[1]), birth: `${bootId()}-${fields[19]}` };
  } catch {
    return undefined;
  }
}

function bootId(): string {
  try {
    return readFileSync("/proc/sys/kernel/random/boot_id", "utf8").slice(0, 8);
  } catch {
    return "boot";
  }
}

function fromPs(pid: number): ProcessIdentity | undefined {
  const { stdout } = spawnSync("ps", ["-o", "stat=,ppid=,lstart=,comm=", "-p", String(pid)], {
    encoding: "utf8",
    env: { PATH: process.env.PATH, LC_ALL: "C", TZ: "UTC" },
  });
  const [state, parent, ...rest] = stdout.trim().split(/\s+/);
  if (!state || state.startsWith("Z")) return undefined;
  return { program: rest.slice(5).join(" "), parent: Number(parent), birth: rest.slice(0, 5).join("-") };
}
