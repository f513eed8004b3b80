import type { RunReport } from "../rules/runs/report";
import type { Verdict } from "../rules/verify/verdict";
import type { Instant } from "../words/instant";
import type { SharedFact } from "./facts";
import type { Plan } from "./plan/plan";
import type { Wait } from "./plan/wait";
import type { StatusEvent } from "./status/record";
import type { Step } from "./step";
import type { Terms } from "./terms";

export type WaitEvent =
  | { type: "item.waiting"; id: string; wait: Wait }
  | { type: "item.overdue" }
  | { type: "item.idle" }
  | { type: "item.setAside" };

export type StepEvent<T extends Terms = Terms> =
  | { type: "step.planned"; id: string; plan: Plan<T>; input: Step["input"]; confidence: number }
  | { type: "step.approved"; by: string; reason: string | null }
  | { type: "step.rejected"; by: string; reason: string | null }
  /** `message` is the veto, for a step that one has called off. */
  | { type: "step.superseded"; message?: string }
  | { type: "step.shadowed" }
  /** After an approval, `replanned` is the plan made afresh, which has the same hash. */
  | { type: "step.cleared"; replanned: Pick<Step<T>, "plan" | "input"> | null }
  | { type: "step.leased"; fence: number }
  | { type: "command.started"; index: number }
  | { type: "command.ended"; index: number; made: string | null; refusal: string | null }
  | { type: "run.ended"; index: number; report: RunReport }
  | { type: "step.executed" }
  /** Verification found that this command has more to do. */
  | { type: "step.reopened"; index: number }
  | { type: "step.failed"; message: string }
  | { type: "step.judged"; verdict: Verdict; updatedAt: Instant };

/** The events that every kind of item has. */
export type SharedEvent<T extends Terms = Terms> = SharedFact<T> | StatusEvent | WaitEvent | StepEvent<T>;

export type ItemEvent<T extends Terms = Terms> = SharedEvent<T> | T["fact"];

export function isStepEvent<T extends Terms>(event: ItemEvent<T>): event is StepEvent<T> {
  return /^(step|command|run)\./.test(event.type);
}

/** A kind names its own facts with other prefixes than these. */
export function isSharedEvent<T extends Terms>(event: ItemEvent<T>): event is SharedEvent<T> {
  return (
    isStepEvent(event) || /^(item|limit|input|results|inbox|agent|commit|hold|status)\./.test(event.type)
  );
}
