import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { endWhenOrphaned } from "./guard";
import { sendSignal } from "./identity";
import { recordProcess } from "./leftovers";

export interface Program {
  /** Also names its log file. */
  name: string;
  command: string;
  args: string[];
  env: Record<string, string | undefined>;
  cwd?: string;
  account?: { uid: number; gid: number };
  /** Open files to pass on, as descriptors 3 and up. */
  files?: number[];
  /** What it prints once it serves, or a question to ask until the answer is yes. */
  ready: RegExp | (() => Promise<boolean>);
  stopSignal?: NodeJS.Signals;
  /** How long it may take to stop before it is killed. */
  stopMs?: number;
  /** Lets this process exit while the program runs, which then ends it. */
  background?: boolean;
}

export interface Launched {
  pid: number;
  /** Resolves, with how it ended, once the process and its group are gone. */
  ended: Promise<string>;
  /** False if it ended first, or took too long and was stopped. */
  becomesReady(): Promise<boolean>;
  lastLines(): string;
  stop(): Promise<void>;
}

const readyLimitMs = 180_000;

/** Runs a program once, in a process group of its own: Ctrl-C reaches only the supervisor. */
export function launch(program: Program, dir: string, log: (chunk: Buffer) => void): Launched {
  const { ready, stopSignal = "SIGTERM", stopMs = 5000 } = program;
  const child = spawn(program.command, program.args, {
    cwd: program.cwd ?? "/",
    env: program.env,
    detached: true,
    stdio: ["ignore", "pipe", "pipe", ...(program.files ?? [])],
    ...program.account,
  });
  const { pid = 0 } = child;
  const cleanUps = pid ? [endWhenOrphaned(pid, stopSignal), recordProcess(dir, pid, stopSignal)] : [];
  const outputs = [child.stdout, child.stderr] as Socket[];
  if (program.background) for (const handle of [child, ...outputs]) handle.unref();

  let tail = "";
  let announced = false;
  for (const output of outputs) {
    output.on("data", (chunk: Buffer) => {
      log(chunk);
      const text = tail + chunk.toString();
      announced ||= ready instanceof RegExp && ready.test(text);
      tail = text.slice(-4000);
    });
  }

  let running = pid > 0;
  const ended = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.on("exit", (code, signal) => {
      running = false;
      sendSignal(-pid, "SIGKILL");
      for (const cleanUp of cleanUps) cleanUp();
      const finish = (): void => resolve(signal ?? `exit code ${code}`);
      // Its last output may still be in the pipes, which a process outside its group can hold open.
      const timer = setTimeout(finish, 500);
      child.on("close", () => {
        clearTimeout(timer);
        finish();
      });
    });
  });

  async function stop(): Promise<void> {
    if (running) sendSignal(pid, stopSignal);
    const timer = setTimeout(() => running && sendSignal(-pid, "SIGKILL"), stopMs);
    await ended;
    clearTimeout(timer);
  }

  async function becomesReady(): Promise<boolean> {
    const deadline = performance.now() + readyLimitMs;
    while (running && performance.now() < deadline) {
      if (ready instanceof RegExp ? announced : await ready().catch(() => false)) return running;
      await sleep(ready instanceof RegExp ? 20 : 150);
    }
    await stop();
    return false;
  }

  const lastLines = (): string => stripVTControlCharacters(tail).trim().split("\n").slice(-15).join("\n");
  return { pid, ended, becomesReady, lastLines, stop };
}
