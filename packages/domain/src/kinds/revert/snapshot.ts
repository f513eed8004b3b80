import type { DeliverySnapshot } from "../../delivery/candidate";
import { buildPlan, type PlanDraft } from "../../item/plan/build";
import type { PlanInput } from "../../item/plan/input";
import type { ItemState } from "../../item/state";
import type { OwnMerge } from "../../item/aftermath";
import { pullRequestNode } from "../../delivery/own-pull";
import { standingCheckIds } from "../../rules/verify/nodes";
import type { StateTree } from "../../rules/verify/tree";
import type { BranchReading } from "../../words/snapshot/issue";
import type { Base, CheckedCommit } from "../../words/snapshot/repository";
import type { RevertDecision, RevertTerms, RevertWork } from "./work";

export interface RevertReading extends BranchReading {
  /** The base's newest commits along first parents, newest first. Empty if the base is gone. */
  line: CheckedCommit[];
}

/** A merge of ours in the line. */
export interface Suspect {
  merge: OwnMerge;
  /** The base's commit before it; null if its commits cannot be told from those before them. */
  from: string | null;
  /** A revert of it has been offered before. */
  wasBlamed: boolean;
}

export interface RevertSnapshot extends RevertReading, DeliverySnapshot {
  base: Base | null;
  /** Empty once the culprit is known. */
  suspects: Suspect[];
  /** The base's head with the culprit undone. Null until the culprit is known, and once the revert is over. */
  undone: { tree: string; conflicts: string[]; isEmpty: boolean } | null;
}

export type RevertInput = PlanInput<RevertSnapshot, RevertWork, RevertTerms>;

/** A rerun is verified by its failed attempts being gone, so the base's checks are listed with the pull request's. */
export function revertTree(reading: RevertReading, { key }: ItemState): StateTree {
  const node = pullRequestNode(reading, key.number);
  const onBase = reading.line.flatMap(standingCheckIds);
  return { issue: { ...node, pr: { ...node.pr, checkIds: [...(node.pr?.checkIds ?? []), ...onBase] } } };
}

export function revertStep(input: RevertInput, draft: PlanDraft<RevertTerms>): RevertDecision {
  return buildPlan(revertTree(input.snapshot, input.state), input, draft);
}
