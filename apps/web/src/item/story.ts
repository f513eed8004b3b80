import type { DecisionView, ListedStep } from "@checkweigh/api";

/** A step that waited for approval took place after it, which may be hours after it was planned. */
export function timeOf({ plannedAt, endedAt, decidedBy, status }: ListedStep): string {
  return (decidedBy && status !== "rejected" && endedAt) || plannedAt;
}

export type Moment = { step: ListedStep } | { decision: DecisionView };

/**
 * Steps and decisions in one list, newest first. While older steps have yet to be loaded, the decisions among those wait
 * too. A decision that shares its time with a step is what caused that step, so it goes below it.
 */
export function storyOf(steps: ListedStep[], decisions: DecisionView[], hasOlderSteps: boolean): Moment[] {
  const oldest = hasOlderSteps ? (steps.at(-1)?.plannedAt ?? "") : "";
  return [
    ...steps.map((step) => ({ step, at: timeOf(step) })),
    ...decisions.toReversed().map((decision) => ({ decision, at: decision.at })),
  ]
    .filter(({ at }) => at >= oldest)
    .sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
}
