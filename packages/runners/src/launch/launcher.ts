import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import type { Launch } from "@checkweigh/engine";
import { credentialPaths } from "../sandbox/credentials";
import { confine } from "../sandbox/sandbox";
import { baseEnvironment, homeOf, type Variables, type WorkerEnv } from "./environment";
import { furnishHome } from "./private-home";
import type { Scratch } from "./scratch";
import { supervise, type Exit, type Supervised } from "./supervise";

export interface Host {
  stateDir: string;
  sandbox: boolean;
  /** Unreadable in the sandbox, but for the folders inside them that a launch is given. */
  hiddenPaths: string[];
  /** The worker's environment. */
  env: WorkerEnv;
}

export interface Program extends Pick<Supervised, "argv" | "input" | "onStdout" | "onStderr"> {
  env: Variables;
  readOnly: boolean;
  alsoRead?: string[];
  alsoWrite?: string[];
}

/** A file that vanishes while the sandbox is being built fails that attempt, before the program has begun. */
const ATTEMPTS = 4;

/** The one way in which an untrusted program is started. */
export async function launch(host: Host, scratch: Scratch, request: Launch, program: Program): Promise<Exit> {
  const { place, signal, timeLimitMs, stallLimitMs } = request;
  if (signal.aborted) return { kind: "stopped", why: "cancelled" };
  if (!existsSync(place.path)) return { kind: "notStarted", reason: `${place.path} does not exist.` };
  await mkdir(place.cachePath, { recursive: true });
  await furnishHome(scratch.home, homeOf(host.env));
  const env = { ...baseEnvironment(host.env, place.cachePath), ...program.env, HOME: scratch.home };
  const writable = [place.cachePath, scratch.home, scratch.exchange, ...(program.alsoWrite ?? [])];
  const readable = [...place.readPaths, ...(program.alsoRead ?? [])];
  (program.readOnly ? readable : writable).push(place.path);
  const rules = {
    cwd: place.path,
    tmp: scratch.tmp,
    home: homeOf(host.env),
    writable,
    readable,
    hidden: [host.stateDir, ...host.hiddenPaths, ...credentialPaths(host.env)],
    mentions: [...program.argv, ...Object.values(env), homeOf(host.env)].join("\n"),
  };

  for (let attempt = 1; ; attempt++) {
    const confined = host.sandbox ? confine(rules, host.env) : { wrapper: [], tmp: scratch.tmp };
    if ("reason" in confined) return { kind: "notStarted", reason: confined.reason };
    const exit = await supervise(scratch, {
      ...program,
      wrapper: confined.wrapper,
      cwd: place.path,
      env: { ...env, TMPDIR: confined.tmp },
      timeLimitMs,
      stallLimitMs,
      signal,
    });
    if (exit.kind !== "notStarted" || !host.sandbox || attempt === ATTEMPTS) return exit;
  }
}

/** One sentence on how a program ended. */
export function describeExit(exit: Exit, limits: Pick<Launch, "timeLimitMs" | "stallLimitMs">): string {
  switch (exit.kind) {
    case "exited":
      return exit.signal ? `Was killed by ${exit.signal}.` : `Exited with code ${exit.code}.`;
    case "notStarted":
      return `Could not be started: ${exit.reason}`;
    case "stopped":
      return {
        cancelled: "Was cancelled.",
        timedOut: `Was stopped at its time limit of ${duration(limits.timeLimitMs)}.`,
        stalled: `Was stopped after ${duration(limits.stallLimitMs)} without output.`,
      }[exit.why];
  }
}

export function succeeded(exit: Exit): boolean {
  return exit.kind === "exited" && exit.code === 0;
}

function duration(ms: number): string {
  return ms >= 120_000 ? `${Math.round(ms / 60_000)} min` : `${ms / 1000} s`;
}
