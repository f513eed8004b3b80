import type { Instant } from "../../words/instant";

export const RUN_ROLES = ["triage", "propose", "review", "implement", "research", "plan"] as const;
export type RunRole = (typeof RUN_ROLES)[number];

export interface Usage {
  tokens: number;
  usd: number;
  /** The cost is not a bill: a subscription login, a price table, or a lost run charged in full. */
  estimated: boolean;
}

/** One line of a run, in the same shape for every runner. */
export interface TranscriptEntry {
  at: Instant;
  kind: "message" | "toolCall" | "toolResult" | "output" | "notice" | "error";
  /** The tool, or the script whose output this is. */
  label?: string;
  text: string;
}

export interface ScriptResult {
  command: string;
  passed: boolean;
  /** The end of its output, and if it failed, its first errors too. */
  output: string;
  /** Set if it failed and the sandbox may be why: it passed a limit, or a host was refused. */
  cause?: string;
}

export interface RunnerPause {
  message: string;
  /** When a usage limit resets. Null for a failed login, which lasts until a person says to try again. */
  until: Instant | null;
  since: Instant;
}
