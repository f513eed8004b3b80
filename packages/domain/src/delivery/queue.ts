import { parkingOf } from "../item/life";
import type { PlanDraft } from "../item/plan/build";
import { ordersIn, type PlanInput } from "../item/plan/input";
import { wait, type Waiting } from "../item/plan/plan";
import { vetoOfMerge } from "../item/plan/veto";
import { waitWhileParked } from "../item/plan/waits";
import { MINUTE, plus } from "../words/instant";
import type { PullRequest } from "../words/snapshot/pull";
import { remarksFor, type DeliverySnapshot, type OpenPull } from "./candidate";
import { identityOf } from "./change";
import { newReviewFeedback } from "./review-feedback";
import { approverOfHead } from "./reviews";
import { grantOf, type DeliveryTerms, type Grant } from "./state";

/**
 * For a pull request that is in the merge queue: the step that takes it out, or null if it may stay. `ownReason` is
 * one that only its kind of item knows of.
 */
export function leaveQueue(input: OpenPull, ownReason: string | null): PlanDraft<DeliveryTerms> | null {
  const why = whyLeave(input) ?? ownReason;
  return why ? dequeueDraft(input.pull, why) : null;
}

function whyLeave(input: OpenPull): string | null {
  const { pull, state, objections } = input;
  const grant = grantOf(input.delivery);
  const veto = vetoOfMerge(pull.headSha, state, ordersIn(input, objections));
  if (!grant) {
    // What a person queued is theirs, unless it has the hold label or someone says stop while it is there.
    const label = objections.find(({ cause }) => cause === "label");
    if (label) return label.summary;
    const isNewStop = veto?.cause === "stop" && !parkingOf(state)?.isAtRest;
    return isNewStop ? veto.summary : null;
  }
  if (veto) return veto.summary;
  if (pull.headSha !== grant.sha || pull.base !== grant.base) return "It is no longer what was approved.";
  if (grant.approvedBy && !approverOfHead(pull))
    return `${grant.approvedBy}'s approving review no longer stands.`;
  if (input.snapshot.baseHistory.kind === "replaced")
    return `${pull.base} was replaced by an unrelated history.`;
  if (hasChanged(input.snapshot, grant))
    return `${pull.base} has changed, and it would now merge another change than was approved.`;
  const isAskedForMore = input.takesCommits && newReviewFeedback(input, pull).feedback.length > 0;
  if (isAskedForMore) return "A reviewer has asked for more.";
  return remarksFor(input).find(({ id }) => !grant.remarks?.includes(id))?.message ?? null;
}

function hasChanged({ comparison, baseHistory }: DeliverySnapshot, { change }: Grant): boolean {
  // The queue itself ejects one that conflicts.
  if (!change || !comparison || comparison.conflicts.length > 0) return false;
  return identityOf(comparison, baseHistory) !== change;
}

export function waitInQueue({ state, policy, now }: PlanInput): Waiting {
  const parked = parkingOf(state);
  if (parked) return waitWhileParked(parked);
  return wait({
    reason: "mergeQueue",
    summary: "It is in the merge queue.",
    patienceMs: policy.deadlines.checks * MINUTE,
    // The queue merges by itself, so one read that lags or one lost wake-up must not be the last look.
    until: plus(now, MINUTE),
  });
}

export function dequeueDraft(pull: PullRequest, why: string): PlanDraft<DeliveryTerms> {
  return {
    transition: "dequeue",
    summary: `Take #${pull.number} out of the merge queue`,
    commands: [{ kind: "github.dequeue", pull: pull.number, nodeId: pull.nodeId }],
    notes: [why],
    facts: [{ type: "pull.dequeued" }],
  };
}
