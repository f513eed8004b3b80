import { pullRequestNode } from "../../delivery/own-pull";
import type { Passenger } from "../../delivery/seats";
import { buildPlan, type PlanDraft } from "../../item/plan/build";
import type { PlanInput } from "../../item/plan/input";
import type { ItemState } from "../../item/state";
import type { StateTree } from "../../rules/verify/tree";
import type { BaseHistory, Comparison, DiffSummary } from "../../words/snapshot/diff";
import type { BranchReading } from "../../words/snapshot/issue";
import type { Lineup, TrainDecision, TrainTerms, TrainWork } from "./work";

export interface Bundle {
  base: string;
  baseTree: string;
  /** Each head merged on top of those before it. One that conflicts is left out of those after it. */
  steps: { head: string; tree: string; conflicts: string[] }[];
}

export interface TrainSnapshot extends BranchReading {
  /** With each one's head on GitHub now. */
  passengers: (Passenger & { head: string | null })[];
  /** Of those aboard, when the train has yet to be coupled. */
  bundle: Bundle | null;
  comparison: Comparison | null;
  /** As the members' branches, taken together, find it. */
  baseHistory: BaseHistory;
  /** What its branch is to hold next, against its base. `ungraded` is only in inputs stored in format 1. */
  nextPush: { tree: string; diff: DiffSummary } | "ungraded" | null;
  logs: Record<string, string>;
}

export type TrainInput = PlanInput<TrainSnapshot, TrainWork, TrainTerms>;

export interface Boarded extends TrainInput {
  lineup: Lineup;
}

export function trainTree(reading: BranchReading, { key }: ItemState): StateTree {
  return { train: pullRequestNode(reading, key.number) };
}

export function trainStep(
  { snapshot, state, policy }: TrainInput,
  draft: PlanDraft<TrainTerms>,
): TrainDecision {
  return buildPlan(trainTree(snapshot, state), { snapshot, policy }, draft);
}
