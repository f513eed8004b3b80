import { spawn } from "node:child_process";
import type { Readable } from "node:stream";
import { setTimeout as pause } from "node:timers/promises";
import { onLines } from "../output/lines";
import { identify } from "../process/process-table";
import { endTree, MARK_VARIABLE } from "../process/process-tree";
import { underWatchdog } from "../process/watchdog";
import type { Variables } from "./environment";
import { watchLimits } from "./limits";
import { watchResources, type Resource, type Resources } from "./resources";
import { recordLeader, type Scratch } from "./scratch";
import { openOutput } from "./stdio";

export type Stop = "timedOut" | "stalled" | "cancelled";

export type Exit =
  | { kind: "exited"; code: number | null; signal: string | null }
  | { kind: "stopped"; why: Stop }
  | { kind: "overLimit"; resource: Resource }
  | { kind: "notStarted"; reason: string };

export interface Supervised {
  /** The sandbox's command, to which `argv` is appended. */
  wrapper: string[];
  argv: string[];
  cwd: string;
  env: Variables;
  /** A file descriptor. */
  stdin: number;
  timeLimitMs: number;
  stallLimitMs: number;
  resources?: Resources;
  /** What `workspaceMb` counts. */
  folders: string[];
  signal: AbortSignal;
  onStdout(lines: string[]): void;
  /** Without it, standard error joins standard output in the order written. */
  onStderr?(lines: string[]): void;
}

/** How long to wait for a pipe that something outside the tree still holds open. */
const DRAIN_MS = 3000;
// The program's standard error arrives on descriptor 4, so that whatever comes on 2 is the sandbox's own.
// That may be only a warning, such as a shell's about a locale, so a line there says that the program has begun.
const BEGUN = "checkweigh: begun";
const ENTER = ["/bin/sh", "-c", `echo '${BEGUN}' >&2; exec "$@" 2>&4 4>&-`, "sh"];

/** Runs a program to its end, or to a limit. When this returns, none of its processes is left. */
export async function supervise(scratch: Scratch, program: Supervised): Promise<Exit> {
  const stdio = await openOutput(scratch.root);
  const { stdout, stderr } = stdio.descriptors;
  let child;
  try {
    child = spawn("/bin/sh", underWatchdog([...program.wrapper, ...ENTER, ...program.argv]), {
      cwd: program.cwd,
      env: { ...program.env, [MARK_VARIABLE]: scratch.id } as Variables as NodeJS.ProcessEnv,
      detached: true,
      stdio: [program.stdin, stdout, "pipe", "pipe", program.onStderr ? stderr : stdout],
    });
  } catch (error) {
    [stdio.stdout, stdio.stderr].forEach((stream) => stream.destroy());
    return { kind: "notStarted", reason: String(error) };
  } finally {
    stdio.handOver();
  }

  let settle: (exit: Exit) => void = () => undefined;
  const ended = new Promise<Exit>((resolve) => (settle = resolve));
  const cancel = () => settle({ kind: "stopped", why: "cancelled" });
  const limits = watchLimits(program, (why) => settle({ kind: "stopped", why }));
  child.on("exit", (code, signal) => settle({ kind: "exited", code, signal }));
  child.on("error", (error) => settle({ kind: "notStarted", reason: error.message }));
  program.signal.addEventListener("abort", cancel);
  if (program.signal.aborted) cancel();

  let complaint = "";
  let hasBegun = false;
  const read = (stream: Readable | null, handle: (lines: string[]) => void) =>
    stream && onLines(stream.on("data", limits.heard), handle);
  const drained = Promise.all([
    read(stdio.stdout, program.onStdout),
    read(stdio.stderr, (lines) => program.onStderr?.(lines)),
    read(child.stderr, (lines) => {
      hasBegun ||= lines.some((line) => line.endsWith(BEGUN));
      complaint ||= lines.join(" ").slice(0, 1000);
    }),
  ]);

  const leader = child.pid === undefined ? null : await identify(child.pid);
  const watching = new AbortController();
  if (leader && program.resources) {
    const watched = { leader: leader.pid, folders: program.folders };
    watchResources(program.resources, watched, watching.signal, (resource) =>
      settle({ kind: "overLimit", resource }),
    );
  }
  let exit: Exit;
  try {
    await recordLeader(scratch, leader);
    exit = await ended;
  } finally {
    limits.stop();
    watching.abort();
    program.signal.removeEventListener("abort", cancel);
    await endTree({ mark: scratch.id, leader });
    await Promise.race([drained, pause(DRAIN_MS, undefined, { ref: false })]);
    [stdio.stdout, stdio.stderr, ...child.stdio].forEach((stream) => stream?.destroy());
  }
  return complaint && !hasBegun && exit.kind === "exited" && exit.code !== 0
    ? { kind: "notStarted", reason: complaint }
    : exit;
}
