import type { PlanDraft } from "../item/plan/build";
import { ordersIn, type PlanInput } from "../item/plan/input";
import { wait, type Decision } from "../item/plan/plan";
import { mergeOf } from "../item/plan/rejection";
import { vetoOf, type Veto } from "../item/plan/veto";
import type { BaseHistory, Comparison } from "../words/snapshot/diff";
import type { PullRequest } from "../words/snapshot/pull";
import type { Repository } from "../words/snapshot/repository";
import { MINUTE } from "../words/instant";
import { identityOf } from "./change";
import { approverOfHead } from "./reviews";

type InQueue = PlanInput<{ repository: Repository; comparison: Comparison | null; baseHistory: BaseHistory }>;

/** Why an issue's or a train's pull request must leave the merge queue; null if it may stay. */
export function whyLeaveQueue(input: InQueue, pull: PullRequest, objections: Veto[]): string | null {
  const { state, snapshot } = input;
  const { comparison, baseHistory } = snapshot;
  const { queued } = state;
  const veto = vetoOf(mergeOf(pull.headSha), state, ordersIn(input, objections));

  // What a person queued is theirs, unless someone says stop while it is there.
  const isNewStop = veto?.cause === "stop" && (!state.parked || state.wait?.reason === "mergeQueue");
  if (!queued) return isNewStop ? veto.summary : null;
  if (veto) return veto.summary;
  if (pull.headSha !== queued.sha || pull.base !== queued.base) return "It is no longer what was approved.";
  if (queued.approvedBy && !approverOfHead(pull))
    return `${queued.approvedBy}'s approval on GitHub no longer stands.`;
  if (baseHistory.kind === "replaced") return `${pull.base} was replaced by an unrelated history.`;
  // The queue itself ejects one that conflicts.
  if (!queued.change || !comparison || comparison.conflicts.length > 0) return null;
  return identityOf(comparison, baseHistory) === queued.change
    ? null
    : `${pull.base} has changed, and it would now merge another change than was approved.`;
}

export function waitInQueue({ policy }: PlanInput): Decision {
  return wait({
    reason: "mergeQueue",
    summary: "It is in the merge queue.",
    patienceMs: policy.deadlines.checks * MINUTE,
  });
}

export function dequeueDraft(pull: PullRequest, why: string): PlanDraft {
  return {
    transition: "dequeue",
    summary: `Take #${pull.number} out of the merge queue`,
    commands: [{ kind: "github.dequeue", pull: pull.number, nodeId: pull.nodeId }],
    notes: [why],
    facts: [{ type: "pull.dequeued" }],
  };
}
