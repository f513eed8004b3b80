import type { Instant } from "@checkweigh/domain";
import type { Engine } from "../engine";
import type { Loop } from "./loop";
import type { Next } from "./next";
import { isAwaited } from "./overtaken";
import type { TimedReading } from "./verify";

/** What the `plan` and `verify` activities do. A step keeps `workflowRun`, for its link. */
export interface Joined {
  /** Plans, and executes the step that this clears. */
  plan(item: string, workflowRun?: string): Promise<Next>;
  /** Verifies, and then does the same from verification's reading. */
  verify(item: string, step: string, workflowRun?: string): Promise<Next>;
}

/**
 * Lets one activity do what the workflow would ask for next, so that a step costs one activity instead of three. It
 * stops before each verification, where the workflow drops the wake-ups that the new reading covers. A slow activity
 * stops sooner: another worker may have taken over from it, and have a run that this one would record as lost.
 */
export function joinActivities(
  loop: Pick<Loop, "plan" | "execute" | "verify">,
  clock: Pick<Engine["clock"], "now">,
): Joined {
  const execute = (item: string, began: Instant, next: Next): Next | Promise<Next> =>
    next.do === "execute" && isAwaited(clock, began) ? loop.execute(item, next.step) : next;

  return {
    async plan(item, workflowRun) {
      const began = clock.now();
      return execute(item, began, await loop.plan(item, workflowRun));
    },
    async verify(item, step, workflowRun) {
      const began = clock.now();
      let reading: TimedReading | undefined;
      const next = await loop.verify(item, step, (judged) => (reading = judged));
      if (next.do !== "plan" || !isAwaited(clock, began)) return next;
      return execute(item, began, await loop.plan(item, workflowRun, reading));
    },
  };
}
