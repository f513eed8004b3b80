import { describeCommand, elapsed, isUnderWay, type Instant, type ItemState } from "@checkweigh/domain";

/** What the item's workflow should do next. It holds ids and words for people, never a payload. */
export type Next =
  | { do: "plan" }
  | { do: "execute" | "verify"; step: string; summary: string }
  | { do: "run"; step: string; summary: string; runs: { index: number; runner: string; summary: string }[] }
  /** Until woken, or for at most `ms`. */
  | { do: "wait"; ms: number | null; summary: string }
  | { do: "done" };

export const PLAN: Next = { do: "plan" };

export function waitUntil(now: Instant, summary: string, ...times: (Instant | null | undefined)[]): Next {
  const spans = times.flatMap((time) => (time ? [Math.max(1, elapsed(now, time))] : []));
  return { do: "wait", ms: spans.length > 0 ? Math.min(...spans) : null, summary: summary.slice(0, 200) };
}

/** How to carry on with the step that is under way, if one is. */
export function resume({ step }: ItemState): Next | null {
  if (!isUnderWay(step)) return null;
  const { id, plan, status, progress } = step;
  const summary = plan.summary.slice(0, 200);
  if (status === "verifying") return { do: "verify", step: id, summary };
  const runs = plan.commands.flatMap((command, index) =>
    command.kind === "agent.run"
      ? [{ index, runner: command.runner, summary: describeCommand(command) }]
      : [],
  );
  const isFresh = runs.length > 0 && progress.every(({ startedAt }) => !startedAt);
  return isFresh ? { do: "run", step: id, summary, runs } : { do: "execute", step: id, summary };
}
