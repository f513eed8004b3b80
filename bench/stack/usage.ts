import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { descendants } from "../../test/e2e/processes";
import type { Stack } from "../../test/e2e/stack";

const MS_PER_TICK = 10;

function ticksOf(pid: number): { own: number; children: number } {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ") ?? [];
    const [user = 0, system = 0, childUser = 0, childSystem = 0] = fields.slice(11, 15).map(Number);
    return { own: user + system, children: childUser + childSystem };
  } catch {
    return { own: 0, children: 0 };
  }
}

/** The processor time that each part has used so far. Only Linux tells; elsewhere all are zero. */
export function cpuMs({ pids }: Stack): Record<string, number> {
  const family = (pid: number): number =>
    [pid, ...descendants(pid).map((child) => child.pid)]
      .map(ticksOf)
      .reduce((sum, { own, children }) => sum + own + children, 0);
  const ticks = {
    worker: ticksOf(pids.worker).own,
    gitAndAgents: family(pids.worker) - ticksOf(pids.worker).own,
    temporal: family(pids.temporal),
    postgres: family(pids.postgres),
    web: family(pids.web),
    simulator: ticksOf(process.pid).own + ticksOf(process.pid).children,
  };
  return Object.fromEntries(Object.entries(ticks).map(([part, used]) => [part, used * MS_PER_TICK]));
}

/** With its children, such as the worker's spawner. */
export function residentMb(pid: number): number {
  const family = [pid, ...descendants(pid).map((child) => child.pid)];
  const sizes = execFileSync("ps", ["-o", "rss=", "-p", family.join(",")], { encoding: "utf8" });
  return Math.round(sizes.split("\n").reduce((sum, kb) => sum + Number(kb), 0) / 1024);
}
