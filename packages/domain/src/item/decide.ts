import { refuse, type Refusal, type Stamp } from "../words/decider";
import { decideAnswer, lacksRole } from "./answer";
import { disconnectEvents } from "./disconnect";
import type { ItemEvent } from "./events";
import { comeToRest, supersede, waitEvents } from "./gate";
import type { ItemIntent } from "./intents";
import type { ItemKind } from "./kind";
import { isActive } from "./life";
import type { Snapshot } from "./plan/input";
import { vetoOf, type Orders } from "./plan/veto";
import type { ItemState } from "./state";
import { isUnderWay, type Step } from "./step";
import type { NoTerms, Terms } from "./terms";

export function decideItem<Work, T extends Terms>(
  kind: ItemKind<Snapshot, Work, T>,
  state: ItemState<Work, T>,
  intent: ItemIntent,
  stamp: Stamp,
): ItemEvent<T>[] | Refusal {
  switch (intent.type) {
    case "answer":
      return decideAnswer(kind, state, intent, stamp.actor);
    case "request":
      return (
        (stamp.actor.kind === "person" ? lacksRole(stamp.actor, "operator") : null) ??
        kind.request?.(state, intent.request, stamp.actor.name) ??
        refuse("invalid", `That cannot be asked of a ${state.key.kind}.`)
      );
    case "wait":
      // From a worker that was overtaken, it would replace the item's real wait, with no timer behind it.
      if (intent.during && (state.step?.id !== intent.during || !isUnderWay(state.step)))
        return refuse("stale", `Step ${intent.during} is over.`);
      return state.token ? waitEvents(state, intent.wait, intent.id, stamp.at) : [];
    case "introduce":
      return state.token ? [] : [{ type: "item.described", title: intent.title, url: "" }];
    case "vanish":
      if (!isActive(state) && !state.hold && !isStarting(state)) return comeToRest(state);
      return [...supersede(state), { type: "item.finished", outcome: "gone", notice: intent.notice }];
    case "disconnect":
      return disconnectEvents(state);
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
      // Only a step that has passed the gate is executed, whichever worker asks.
      if (state.step?.id !== intent.step || state.step.status !== "executing") {
        return refuse("stale", `Step ${intent.step} has not passed the gate, or is over.`);
      }
      if ("fence" in intent && intent.fence !== state.step.fence) {
        return refuse("fenced", `Another worker has taken over step ${intent.step}.`);
      }
      return decideExecution(kind, state, state.step, intent);
  }
}

type ExecutionIntent = Exclude<
  ItemIntent,
  {
    type:
      "request" | "answer" | "wait" | "introduce" | "vanish" | "disconnect" | "judge" | "reopen" | "endRun";
  }
>;

function decideExecution(
  kind: ItemKind,
  state: ItemState,
  step: Step,
  intent: ExecutionIntent,
): ItemEvent<NoTerms>[] | Refusal {
  switch (intent.type) {
    case "lease":
      return [{ type: "step.leased", fence: step.fence + 1 }];
    case "startCommands":
      return start(kind, state, step, intent);
    case "endCommands": {
      const { indexes, made, refusal } = intent;
      const ended = indexes.map((index) => ({ type: "command.ended" as const, index, made, refusal }));
      const areLast = step.progress.every(({ endedAt }, index) => endedAt || indexes.includes(index));
      return areLast ? [...ended, { type: "step.executed" }] : ended;
    }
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
      return start(kind, state, step, { indexes: [intent.index], orders: intent.orders });
  }
}

/** The step that takes a person's command to start it is under way, so they may have been told that it has begun. */
function isStarting({ step }: ItemState): boolean {
  return isUnderWay(step) && step.plan.facts.some(({ type }) => type === "item.started");
}

/**
 * No command begins but through here, on the item's latest state. A veto calls the step off, and the planner later
 * goes on from what GitHub shows.
 */
function start(
  kind: ItemKind,
  state: ItemState,
  step: Step,
  { indexes, orders }: { indexes: number[]; orders: Orders },
): ItemEvent<NoTerms>[] {
  // No veto stops a reopened step, since all that it has left to do is to put back a person's edit that it overwrote.
  const veto = step.reopenings ? null : vetoOf(kind, step.plan, state, orders);
  if (veto) return [{ type: "step.superseded", message: veto.summary }];
  return indexes.map((index) => ({ type: "command.started", index }));
}
