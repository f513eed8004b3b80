import { execFile, type ChildProcess } from "node:child_process";

export interface Call {
  program: string;
  args: string[];
  cwd?: string;
  /** The whole environment. */
  env: Record<string, string | undefined>;
  input?: Uint8Array | string;
  /** The program is stopped past this much output. */
  maxBytes: number;
  timeoutMs: number;
}

export type Ending =
  | { kind: "exited"; code: number }
  | { kind: "cut" | "timedOut" }
  | { kind: "killed"; signal: string }
  | { kind: "failed"; reason: string };

export interface Outcome {
  ending: Ending;
  stdout: Buffer;
  stderr: Buffer;
}

/** Never rejects. */
export type RunProgram = (call: Call) => Promise<Outcome>;

export function failed(reason: string): Outcome {
  return { ending: { kind: "failed", reason }, stdout: Buffer.alloc(0), stderr: Buffer.alloc(0) };
}

/** SIGTERM comes first, on which git removes its lock files. */
const GRACE_MS = 5000;

const running = new Set<ChildProcess>();
const endAll = (): void => running.forEach((child) => child.kill());

/** Runs it as a child of this process, which ends it on exit. execa would add about 4 ms to each call. */
export function runProgram({ program, args, cwd, env, input, maxBytes, timeoutMs }: Call): Promise<Outcome> {
  // Next.js's types say that every environment has NODE_ENV.
  const options = {
    cwd,
    env: env as NodeJS.ProcessEnv,
    encoding: "buffer",
    maxBuffer: maxBytes,
    timeout: timeoutMs,
  } as const;
  return new Promise<Outcome>((resolve) => {
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      clearTimeout(lastResort);
      running.delete(child);
      if (running.size === 0) process.off("exit", endAll);
      resolve({ ending: endingOf(child, error?.code), stdout, stderr });
    });
    const lastResort = setTimeout(() => child.kill("SIGKILL"), timeoutMs + GRACE_MS);
    if (running.size === 0) process.on("exit", endAll);
    running.add(child);
    // A program may end without reading its input.
    child.stdin?.on("error", () => undefined).end(input);
  }).catch((error: Error) => failed(error.message));
}

function endingOf({ killed, signalCode, exitCode }: ChildProcess, errorCode: unknown): Ending {
  if (errorCode === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") return { kind: "cut" };
  if (typeof errorCode === "string") return { kind: "failed", reason: errorCode };
  if (killed) return { kind: "timedOut" };
  return signalCode ? { kind: "killed", signal: signalCode } : { kind: "exited", code: exitCode ?? 1 };
}
