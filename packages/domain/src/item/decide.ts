import type { Verb } from "./projection";
import { refuse, type Refusal, type Stamp } from "../words/decider";
import { vetoOf, type Orders } from "./plan/veto";
import type { Wait } from "./plan/wait";
import type { RunReport } from "../rules/runs/report";
import type { Instant } from "../words/instant";
import type { Verdict } from "../rules/verify/verdict";
import { decideAnswer, lacksRole } from "./answer";
import type { ItemEvent } from "./events";
import { comeToRest, supersede, waitEvents } from "./gate";
import { kindOf } from "../registry/kinds";
import type { ItemState } from "./state";
import type { Step } from "./step";

interface Fenced {
  step: string;
  fence: number;
}

export type Request = { type: "take"; agent: string } | { type: "handIn" } | { type: "depart" };

export type ItemIntent =
  | { type: "request"; request: Request }
  | { type: "lease"; step: string }
  | ({ type: "startCommand"; index: number; orders: Orders } & Fenced)
  | ({ type: "endCommand"; index: number; made: string | null; refusal: string | null } & Fenced)
  | ({ type: "markExecuted" } & Fenced)
  | ({ type: "callOff" } & Fenced)
  | ({ type: "fail"; message: string } & Fenced)
  | { type: "startRun"; step: string; index: number; orders: Orders }
  | { type: "endRun"; step: string; index: number; report: RunReport }
  | { type: "judge"; step: string; verdict: Verdict; updatedAt: Instant }
  | { type: "reopen"; step: string; index: number }
  | { type: "wait"; id: string; wait: Wait }
  | { type: "vanish"; notice: string }
  /** `entry` is null when a person acts on the item itself. */
  | { type: "answer"; entry: string | null; verb: Verb; text: string };

export function decideItem(state: ItemState, intent: ItemIntent, stamp: Stamp): ItemEvent[] | Refusal {
  switch (intent.type) {
    case "answer":
      return decideAnswer(state, intent, stamp.actor);
    case "request":
      return (
        (stamp.actor.kind === "person" ? lacksRole(stamp.actor, "operator") : null) ??
        kindOf(state.key).request?.(state, intent.request, stamp.actor.name) ??
        refuse("invalid", `That cannot be asked of a ${state.key.kind}.`)
      );
    case "wait":
      return state.token ? waitEvents(state, intent.wait, intent.id, stamp.at) : [];
    case "vanish":
      if (state.outcome && !state.hold) return comeToRest(state);
      return [...supersede(state), { type: "item.finished", outcome: "gone", notice: intent.notice }];
    case "reopen":
    case "judge":
      if (state.step?.id !== intent.step || state.step.status !== "verifying") {
        return refuse("stale", `Step ${intent.step} is not waiting to be verified.`);
      }
      if (intent.type === "reopen") return [{ type: "step.reopened", index: intent.index }];
      return [
        { type: "step.judged", verdict: intent.verdict, updatedAt: intent.updatedAt },
        ...(intent.verdict.status === "diverged" ? [] : state.step.plan.facts),
      ];
    case "endRun": {
      // Also for a step that was called off meanwhile: what a run cost is never lost.
      const progress = state.step?.id === intent.step ? state.step.progress[intent.index] : undefined;
      if (!progress?.startedAt || progress.endedAt) return refuse("stale", "That run is not in progress.");
      return [{ type: "run.ended", index: intent.index, report: intent.report }];
    }
    default:
      // This is the gate's last word: whatever asks, only a cleared step is executed.
      if (state.step?.id !== intent.step || state.step.status !== "executing") {
        return refuse("stale", `Step ${intent.step} has not passed the gate, or is over.`);
      }
      if ("fence" in intent && intent.fence !== state.step.fence) {
        return refuse("fenced", `Another worker has taken over step ${intent.step}.`);
      }
      return decideExecution(state, state.step, intent);
  }
}

type ExecutionIntent = Exclude<
  ItemIntent,
  { type: "request" | "answer" | "wait" | "vanish" | "judge" | "reopen" | "endRun" }
>;

function decideExecution(state: ItemState, step: Step, intent: ExecutionIntent): ItemEvent[] | Refusal {
  switch (intent.type) {
    case "lease":
      return [{ type: "step.leased", fence: step.fence + 1 }];
    case "startCommand":
      return start(state, step, intent);
    case "endCommand":
      return [{ type: "command.ended", index: intent.index, made: intent.made, refusal: intent.refusal }];
    case "markExecuted":
      return [{ type: "step.executed" }];
    case "callOff":
      return [{ type: "step.superseded" }];
    case "fail":
      return [{ type: "step.failed", message: intent.message }];
    case "startRun":
      if (step.plan.commands[intent.index]?.kind !== "agent.run" || step.progress[intent.index]?.startedAt) {
        return refuse("stale", "A run is started only once.");
      }
      // Calling the step off would end the runs that have begun. This one is asked about again before its agent starts.
      if (step.progress.some(({ startedAt }) => startedAt))
        return [{ type: "command.started", index: intent.index }];
      return start(state, step, intent);
  }
}

/**
 * No command begins but through here, on the item's latest state. A veto calls the step off, and the planner later
 * goes on from what GitHub shows.
 */
function start(
  state: ItemState,
  step: Step,
  { index, orders }: { index: number; orders: Orders },
): ItemEvent[] {
  // All that a reopened step has left to do is to put back a person's edit that it overwrote.
  const veto = step.reopenings ? null : vetoOf(step.plan, state, orders);
  return [veto ? { type: "step.superseded", message: veto.summary } : { type: "command.started", index }];
}
