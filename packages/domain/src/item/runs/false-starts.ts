import { elapsed, HOUR, isAfter, MINUTE, plus, SECOND, type Instant } from "../../words/instant";
import type { PlanInput } from "../plan/input";
import { wait, type Waiting } from "../plan/plan";
import type { FalseStarts } from "../setbacks";

/** Whether the item is in the inbox while the tries go on. Eight take about two minutes, unless each one hangs. */
export function isWorthTelling({ count, firstAt, lastAt }: FalseStarts): boolean {
  return count >= 8 || elapsed(firstAt, lastAt) >= 5 * MINUTE;
}

export function withFalseStart(earlier: FalseStarts | null, message: string, at: Instant): FalseStarts {
  return { count: (earlier?.count ?? 0) + 1, firstAt: earlier?.firstAt ?? at, lastAt: at, message };
}

export function coolDown({ state, now }: PlanInput): Waiting | null {
  const { falseStarts } = state.setbacks;
  if (!falseStarts) return null;
  const { count, lastAt, message } = falseStarts;
  const until = plus(lastAt, Math.min(SECOND * 2 ** (count - 1), 5 * MINUTE));
  if (!isAfter(until, now)) return null;
  return wait({ reason: "runner", summary: `The run could not begin. ${message}`, patienceMs: HOUR, until });
}
