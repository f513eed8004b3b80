import { execFile } from "node:child_process";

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

/** Runs it as a child of this process. */
export function runProgram(call: Call, signal?: AbortSignal): Promise<Outcome> {
  const { program, args, cwd, env, input, maxBytes, timeoutMs } = call;
  const options = { cwd, env, signal, encoding: "buffer", maxBuffer: maxBytes, timeout: timeoutMs } as const;
  return new Promise<Outcome>((resolve) => {
    const child = execFile(program, args, options, (error, stdout, stderr) =>
      resolve({ ending: endingOf(error), stdout, stderr }),
    );
    // A program may end without reading its input.
    child.stdin?.on("error", () => undefined).end(input);
  }).catch((error: Error) => failed(error.message));
}

function endingOf(
  error: { code?: string | number | null; killed?: boolean; signal?: string | null } | null,
): Ending {
  if (!error) return { kind: "exited", code: 0 };
  if (error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") return { kind: "cut" };
  if (typeof error.code === "string") return { kind: "failed", reason: error.code };
  if (error.killed) return { kind: "timedOut" };
  if (error.signal) return { kind: "killed", signal: error.signal };
  return { kind: "exited", code: error.code ?? 1 };
}
