import type { Instant } from "../words/instant";
import type { SharedEvent } from "./events";
import type { Wait } from "./plan/wait";
import type { ErrorStreak } from "./setbacks";
import type { ItemState } from "./state";
import { isUnderWay } from "./step";

/** The streak after an event, given the state that the event has led to. */
export function streakAfter(state: ItemState, event: SharedEvent, at: Instant): ErrorStreak | null {
  const { errors, step, wait } = state;
  switch (event.type) {
    case "item.waiting":
      if (!event.wait.isError) return errors && outlasts(errors, event.wait) ? errors : null;
      return {
        since: errors?.since ?? at,
        summary: event.wait.summary,
        isInStep: Boolean(errors?.isInStep) || isUnderWay(step),
        isOverdue: errors?.isOverdue ?? false,
      };
    case "item.overdue":
      return errors && wait?.isError ? { ...errors, isOverdue: true } : errors;
    case "command.started":
      return step?.plan.commands[event.index]?.kind === "agent.run" ? null : errors;
    case "step.judged":
    case "item.idle":
    case "item.retried":
    case "item.finished":
      return null;
    default:
      return errors;
  }
}

/** A failing step gives up its agent and its turn, so queueing for them again is no sign that it now works. */
function outlasts({ isInStep }: ErrorStreak, { reason, isTransient }: Wait): boolean {
  return isTransient ? reason !== "paused" : isInStep && (reason === "agent" || reason === "turn");
}
