import type { WorkerEnv } from "../launch/environment";
import { findProgram } from "../launch/find-program";
import { bubblewrap } from "./bubblewrap";
import type { Confined, Rules } from "./rules";
import { seatbelt } from "./seatbelt";

/** The command that puts a program under these rules on this system, or why there is none. */
export function confine(rules: Rules, env: WorkerEnv): Confined | { reason: string } {
  if (process.platform === "darwin") return seatbelt("/usr/bin/sandbox-exec", rules);
  if (process.platform !== "linux")
    return { reason: "The sandbox needs Linux or macOS. On Windows, use WSL 2." };
  const program = findProgram("bwrap", env) ?? findProgram("/usr/bin/bwrap", env);
  if (!program) return { reason: "bubblewrap is not installed. Install it: sudo apt install bubblewrap" };
  return bubblewrap(program, rules);
}
