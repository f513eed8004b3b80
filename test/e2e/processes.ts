import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { sendSignal } from "../../packages/supervisor/src/process/identity";
import type { Stack } from "./stack";

export type Service = keyof Stack["pids"];

interface Process {
  pid: number;
  parent: number;
  command: string;
}

/** Every process that runs. A zombie has ended. */
export function processes(): Process[] {
  const table = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,stat=,args="], { encoding: "utf8" });
  return [...table.matchAll(/^ *(\d+) +(\d+) +[^Z\s]\S* +(.*)$/gm)].map(([, pid, parent, command]) => ({
    pid: Number(pid),
    parent: Number(parent),
    command,
  }));
}

export function descendants(pid: number, all = processes()): Process[] {
  return all
    .filter(({ parent }) => parent === pid)
    .flatMap((child) => [child, ...descendants(child.pid, all)]);
}

export function stillRunning(earlier: Process[]): Process[] {
  return processes().filter((now) => earlier.some(({ pid }) => pid === now.pid));
}

/** Stops the stack's process and all that descends from it, as a sleep of the machine does, for as long as `wait` takes. */
export async function whileStopped(stack: Stack, wait: (stopped: Process[]) => Promise<void>): Promise<void> {
  const stopped: Process[] = [];
  const signal = (some: Process[], name: NodeJS.Signals) => some.forEach(({ pid }) => sendSignal(pid, name));
  try {
    // A process may fork just before it is stopped.
    for (;;) {
      const all = processes();
      const tree = [...all.filter(({ pid }) => pid === stack.pid), ...descendants(stack.pid, all)];
      const running = tree.filter(({ pid }) => !stopped.some((one) => one.pid === pid));
      if (running.length === 0) break;
      stopped.push(...running);
      signal(running, "SIGSTOP");
    }
    await wait(stopped);
  } finally {
    signal(stopped, "SIGCONT");
  }
}

/** Sends SIGKILL, and waits until the supervisor has the service running again. */
export async function crash(stack: Stack, service: Service): Promise<void> {
  const killed = stack.pids[service];
  const restarts = new RegExp(`^${service} is running again, as process (\\d+)`, "gm");
  const latest = () => Number([...stack.logs().matchAll(restarts)].at(-1)?.[1] ?? killed);
  process.kill(killed, "SIGKILL");
  await expect.poll(latest, { intervals: [100] }).not.toBe(killed);
  stack.pids[service] = latest();
}
