import type { Policy, ProofSettings, TranscriptEntry } from "@checkweigh/domain";
import type { Clock } from "../ports/clock";
import type { Runners } from "../ports/runners";
import type { Syntax } from "../ports/syntax";
import type { Origin, RepoWorkspace } from "../ports/workspace";

export interface ProofPorts {
  git: RepoWorkspace;
  runners: Pick<Runners, "script">;
  syntax: Syntax;
  clock: Pick<Clock, "now">;
}

export interface ProofRequest {
  /** An ancestor of `head`: their merge base. */
  base: string;
  head: string;
  /** Never the head's own. */
  policy: Policy;
  /** Names the proof's worktrees, which are `folder` and `folder-fresh`. Both are removed when it ends. */
  folder: string;
  /** For tests that read tags or branches. */
  origin?: Origin;
  /** Given to set-up only. */
  secrets?: Record<string, string>;
  signal: AbortSignal;
  /** Gets a notice before and after each trial, and the commands' output. */
  onEntry(entry: TranscriptEntry): void;
}

export type ProofContext = ProofPorts & ProofRequest & { settings: ProofSettings };
