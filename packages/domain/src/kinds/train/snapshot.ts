import type { IssueWork } from "../issue/work";
import type { ItemState } from "../../item/state";
import type { Command } from "../../rules/commands/catalog";
import { buildPlan, type PlanDraft } from "../../item/plan/build";
import type { PlanInput } from "../../item/plan/input";
import type { Decision } from "../../item/plan/plan";
import { rejecterOf } from "../../item/plan/rejection";
import type { WaitReason } from "../../item/plan/wait";
import type { BaseHistory, Comparison, DiffSummary } from "../../words/snapshot/diff";
import type { BranchReading } from "../../words/snapshot/issue";
import type { Instant } from "../../words/instant";
import { markedComments } from "../../rules/marks/markers";
import { branchNodes } from "../../rules/verify/nodes";
import type { StateTree } from "../../rules/verify/tree";
import type { TrainWork } from "./work";

/** A landed issue, as its own stream tells of it. */
export interface Passenger {
  issue: number;
  title: string;
  pull: number;
  branch: string;
  landedAt: Instant;
  /** The train that it knows itself to be on. */
  train: number | null;
  /** The head that it has found green; null while it is not ready. */
  greenHead: string | null;
  /** Expected checks that never reported on that head. They are expected of its train. */
  missingChecks: string[];
  /** It is not ready, but will know shortly. */
  isSettling: boolean;
  /** Who has rejected a merge of its green head, alone or in a train. */
  rejectedBy: string | null;
  baseCommits: string[];
}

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

export type TrainInput = PlanInput<TrainSnapshot, TrainWork>;

const SETTLING: WaitReason[] = ["firstCheck", "checks", "github", "paused"];

export function passengerOf({
  key,
  title,
  stage,
  outcome,
  hold,
  parked,
  rejections,
  wait,
  work,
}: ItemState<IssueWork>): Passenger | null {
  const { pull, branch, landedAt, train, baseCommits } = work;
  if (
    outcome ||
    hold ||
    parked ||
    !pull ||
    !branch ||
    !landedAt ||
    (stage !== "landed" && stage !== "bundled")
  )
    return null;
  const greenHead = wait?.reason === "train" || wait?.reason === "bundled" ? (wait.subject ?? null) : null;
  return {
    issue: key.number,
    title,
    pull,
    branch,
    landedAt,
    train,
    greenHead,
    missingChecks: work.checksGap?.missing ?? [],
    isSettling: !wait || SETTLING.includes(wait.reason),
    rejectedBy: greenHead && rejecterOf(rejections, greenHead),
    baseCommits,
  };
}

export function trainTree(reading: BranchReading, { key }: ItemState): StateTree {
  const comments = reading.pull?.comments ?? [];
  const markers = markedComments(comments).map(({ marker }) => marker);
  const reactions = comments.flatMap(({ id, viewerReacted }) => (viewerReacted ? [id] : []));
  return { train: { number: key.number, ...branchNodes(reading), markers, reactions } };
}

export function trainStep({ snapshot, state, policy }: TrainInput, draft: PlanDraft): Decision {
  return buildPlan(trainTree(snapshot, state), { snapshot, policy }, draft);
}

export function trainComment(
  { pull }: BranchReading,
  message: { marker: string; body: string; about: string },
): Command | null {
  return pull && { kind: "github.comment", issue: pull.number, ...message };
}
