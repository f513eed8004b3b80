import type { ItemEvent } from "../../item/events";
import type { PlanInput } from "../../item/plan/input";
import type { ItemState } from "../../item/state";
import type { Purpose } from "../../item/terms";
import type { Instant } from "../../words/instant";
import type { IssueOutline } from "../../words/snapshot/issue";
import type { Repository } from "../../words/snapshot/repository";

/** One schedule of the policy, which has the item's title. The item starts again for each slot. */
export interface ChoreWork {
  slot: Instant | null;
  /** The issue that it filed last, and for which slot. */
  filed: { issue: number; slot: Instant | null } | null;
}

export const CHORE_TRANSITIONS = { fileChore: "work", startChore: "work" } satisfies Record<string, Purpose>;

export interface ChoreTerms {
  stage: never;
  transition: keyof typeof CHORE_TRANSITIONS;
  fact:
    | { type: "chore.due"; slot: Instant }
    | { type: "chore.filed"; issue: number }
    | { type: "chore.skipped"; message: string };
}

export interface ChoreSnapshot {
  repository: Repository;
  /** The newest issues, and the one that it filed last. Newest first. */
  issues: IssueOutline[];
}

export type ChoreState = ItemState<ChoreWork, ChoreTerms>;
export type ChoreInput = PlanInput<ChoreSnapshot, ChoreWork, ChoreTerms>;

export function evolveChore({ work }: ChoreState, event: ItemEvent<ChoreTerms>): void {
  if (event.type === "chore.due") work.slot = event.slot;
  if (event.type === "chore.filed") work.filed = { issue: event.issue, slot: work.slot };
}
