import type { DiscussionFact } from "../kinds/discussion/work";
import type { Verb } from "./projection";
import type { IssueFact } from "../kinds/issue/work";
import type { Plan } from "./plan/plan";
import type { Wait } from "./plan/wait";
import type { ProposalEvent } from "../rules/proposal/proposal";
import type { RunReport } from "../rules/runs/report";
import type { Instant } from "../words/instant";
import type { TrainFact } from "../kinds/train/work";
import type { Verdict } from "../rules/verify/verdict";
import type { ItemState, Outcome } from "./state";
import type { Step } from "./step";

export type HoldChoice = "verifyAgain" | "retry" | "accept" | "rollback";

/** What has become true of an item, as opposed to how far a step has come. */
export type Fact =
  | { type: "item.described"; title: string; url: string }
  | { type: "item.started"; by: string }
  | { type: "item.moved"; stage: string }
  | { type: "item.parked"; summary: string; needsAttention: boolean }
  | { type: "item.retried" }
  | { type: "item.finished"; outcome: Outcome; notice: string | null }
  | { type: "limit.extended"; limit: keyof ItemState["extensions"] }
  | { type: "input.handled"; ids: string[] }
  | { type: "results.read" }
  | { type: "inbox.answered"; id: string; verb: Verb }
  | { type: "agent.freed" }
  | { type: "pull.enqueued"; sha: string; base: string }
  | { type: "pull.dequeued" }
  /** A person rejected the train that carried this commit. */
  | { type: "commit.rejected"; sha: string; by: string }
  | { type: "hold.noticed" }
  | { type: "hold.resolved"; choice: HoldChoice }
  | { type: "hold.rolledBack" }
  /** A person merged or closed the item on GitHub, which leaves nothing to decide. */
  | { type: "hold.overtaken" }
  | IssueFact
  | ProposalEvent
  | DiscussionFact
  | TrainFact;

export type WaitEvent =
  { type: "item.waiting"; id: string; wait: Wait } | { type: "item.overdue" } | { type: "item.idle" };

export type StepEvent =
  | { type: "step.planned"; id: string; plan: Plan; input: Step["input"]; confidence: number }
  | { type: "step.approved"; by: string; reason: string | null }
  | { type: "step.rejected"; by: string; reason: string | null }
  /** `message` is the veto, for a step that one has called off. */
  | { type: "step.superseded"; message?: string }
  | { type: "step.shadowed" }
  /** After an approval, `replanned` is the plan made afresh, which has the same hash. */
  | { type: "step.cleared"; replanned: Pick<Step, "plan" | "input"> | null }
  | { type: "step.leased"; fence: number }
  | { type: "command.started"; index: number }
  | { type: "command.ended"; index: number; made: string | null; refusal: string | null }
  | { type: "run.ended"; index: number; report: RunReport }
  | { type: "step.executed" }
  /** Verification found that this command has more to do. */
  | { type: "step.reopened"; index: number }
  | { type: "step.failed"; message: string }
  | { type: "step.judged"; verdict: Verdict; updatedAt: Instant };

export type ItemEvent = Fact | WaitEvent | StepEvent;
