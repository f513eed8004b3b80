import type { CommandOf } from "../rules/commands/catalog";
import type { Verdict } from "../rules/verify/verdict";
import type { Instant } from "../words/instant";
import type { Plan } from "./plan/plan";
import type { Terms } from "./terms";

export type StepStatus =
  /** At the gate. */
  | "awaiting"
  | "approved"
  /** Through the gate. */
  | "executing"
  | "verifying"
  /** Over. */
  | Verdict["status"]
  | "failed"
  | "superseded"
  | "rejected"
  | "shadow";

export interface CommandProgress {
  /** When it was last begun. With no `endedAt`, its result is unknown. */
  startedAt: Instant | null;
  endedAt: Instant | null;
  /** The id of what it made: a comment, a commit, an issue's or a pull request's number. */
  made: string | null;
  /** Why GitHub refused it. */
  refusal: string | null;
}

/** How far GitHub's records went at some moment, to tell what has happened since. */
export interface Mark {
  updatedAt: Instant;
  /** The ids of the newest timeline entries. */
  entries: string[];
  editedAt: Instant | null;
}

export interface Step<T extends Terms = Terms> {
  id: string;
  plan: Plan<T>;
  plannedAt: Instant;
  /**
   * The planner's input: a stored blob, and the stream's version that gives the state. Also when the reading of the
   * forge began, and the workflow run that planned it.
   */
  input: { blob: string; version: number; mark: Mark; readAt?: Instant; workflowRun?: string };
  /** The share of this transition's earlier steps that ended as predicted, from 0 to 1. */
  confidence: number;
  status: StepStatus;
  decision: { by: string; reason: string | null; at: Instant } | null;
  /** When it passed the gate. It stands in for `input.readAt` in a step that an earlier release planned. */
  clearedAt?: Instant;
  /** Only the holder of the latest fence may execute. */
  fence: number;
  progress: CommandProgress[];
  executedAt: Instant | null;
  /** How often verification has sent it back to restore an edit that it overwrote. */
  reopenings?: number;
  verdict: Verdict | null;
  /** The paths that held its item, as of its first verdict that diverged. They stay when it is verified again. */
  heldOver?: string[];
  /** Set once it has diverged again after a person had it verified again. */
  stillDiffers?: true;
  failure: string | null;
  endedAt: Instant | null;
}

/** The runs that have begun and left no report yet. A step that is called off can still have some. */
export function openRuns(step: Step | null): { index: number; command: CommandOf<"agent.run"> }[] {
  return (step?.plan.commands ?? []).flatMap((command, index) => {
    const progress = step?.progress[index];
    return command.kind === "agent.run" && progress?.startedAt && !progress.endedAt
      ? [{ index, command }]
      : [];
  });
}

export function isAtGate<T extends Terms>(
  step: Step<T> | null,
): step is Step<T> & { status: "awaiting" | "approved" } {
  return step?.status === "awaiting" || step?.status === "approved";
}

export function isUnderWay<T extends Terms>(
  step: Step<T> | null,
): step is Step<T> & { status: "executing" | "verifying" } {
  return step?.status === "executing" || step?.status === "verifying";
}
