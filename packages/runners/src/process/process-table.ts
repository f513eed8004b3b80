import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { execa } from "execa";

/** Process ids are reused, so only an id with its start time names a process. */
export interface ProcessIdentity {
  pid: number;
  started: string;
}

export interface ProcessRow extends ProcessIdentity {
  parent: number;
  group: number;
}

const hasProc = process.platform === "linux";
let bootId: string | undefined;

/** Every living process. Zombies are left out: they can do nothing more. */
export async function listProcesses(): Promise<ProcessRow[]> {
  if (!hasProc) return listWithPs(["-ax"]);
  return readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? readStat(Number(name)) : []));
}

export async function identify(pid: number): Promise<ProcessIdentity | null> {
  const [row] = hasProc ? readStat(pid) : await listWithPs(["-p", String(pid)]);
  return row ? { pid, started: row.started } : null;
}

export async function isAlive({ pid, started }: ProcessIdentity): Promise<boolean> {
  return (await identify(pid))?.started === started;
}

/** False where that cannot be told. */
export function startedBefore(one: ProcessIdentity, other: ProcessIdentity): boolean {
  const ticks = ({ started }: ProcessIdentity): number => Number(started.split("/")[1]);
  return ticks(one) < ticks(other);
}

/** Those of `rows` that were started with `variable` (`NAME=value`) in their environment. */
export async function carrying(variable: string, rows: ProcessRow[]): Promise<ProcessRow[]> {
  if (!hasProc) {
    const { stdout } = await execa("/bin/ps", ["-axEww", "-o", "pid=,command="], { reject: false });
    const lines = stdout.split("\n").filter((line) => line.includes(variable));
    return rows.filter(({ pid }) => lines.some((line) => parseInt(line) === pid));
  }
  const carries = (pid: number) =>
    readFile(`/proc/${pid}/environ`).then(
      (environment) => environment.includes(`${variable}\0`),
      () => false,
    );
  const answers = await Promise.all(rows.map(({ pid }) => carries(pid)));
  return rows.filter((_, index) => answers[index]);
}

function readStat(pid: number): ProcessRow[] {
  let stat: string;
  try {
    stat = readFileSync(`/proc/${pid}/stat`, "latin1");
  } catch {
    return [];
  }
  // The program's name comes first and may hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const [state, parent, group] = fields;
  const isKernelThread = group === "0" && parent === "2";
  const isZombie = (state === "Z" && fields[17] === "1") || state === "X";
  if (isZombie || isKernelThread) return [];
  bootId ??= readFileSync("/proc/sys/kernel/random/boot_id", "latin1").trim();
  return [{ pid, parent: Number(parent), group: Number(group), started: `${bootId}/${fields[19]}` }];
}

async function listWithPs(selection: string[]): Promise<ProcessRow[]> {
  const { stdout } = await execa("/bin/ps", [...selection, "-o", "pid=,ppid=,pgid=,state=,lstart="], {
    env: { LC_ALL: "C", TZ: "UTC" },
    reject: false,
  });
  return stdout.split("\n").flatMap((line) => {
    const [pid, parent, group, state, ...started] = line.trim().split(/\s+/);
    if (!state || state.startsWith("Z")) return [];
    return [{ pid: Number(pid), parent: Number(parent), group: Number(group), started: started.join(" ") }];
  });
}
