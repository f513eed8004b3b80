import { waitOnDraft } from "../../../delivery/offer";
import { objectorOf } from "../../../delivery/reviews";
import { record, wait } from "../../../item/plan/plan";
import { rejecterOf } from "../../../item/plan/rejection";
import { MINUTE } from "../../../words/instant";
import { finishMerged } from "../finish";
import { pullOf, type IssueInput, type IssueObservation } from "../snapshot";
import { move } from "../step";
import type { IssueDecision } from "../terms";
import { trainOf } from "../work";
import { alighting } from "./alighting";
import { sendBack, type Landed } from "./send-back";

/** Its work is on the default branch by way of a train, so it closes its own pull request and issue. */
export function planArrival(input: IssueInput): IssueDecision | null {
  const { train } = input.snapshot;
  const pull = pullOf(input);
  const hasArrived =
    train?.number === trainOf(input.state.work) && train.isOver && train.seat.status === "merged";
  return hasArrived && pull?.headSha === train.seat.head ? finishMerged(input, pull, train) : null;
}

/** A stopped issue plans no further, so its train's word that it has been dropped is taken here. */
export function leaveDroppedSeat(input: IssueInput): IssueDecision | null {
  const isDropped = input.state.stage === "bundled" && input.snapshot.train?.seat.status === "dropped";
  return isDropped ? move(input, "landed") : null;
}

/** Gets on the train that has taken it, and off one that is over. */
export function planSeat(input: Landed): IssueDecision | null {
  const { train } = input.snapshot;
  const { rejections } = input.state;
  if (train?.rejectedBy && train.seat.status === "aboard" && !rejecterOf(rejections, train.seat.head))
    return record({ type: "commit.rejected", sha: train.seat.head, by: train.rejectedBy });
  const isOn = trainOf(input.state.work) !== null;
  const hasSeat = train !== null && !train.isOver && train.seat.status !== "dropped";
  if (!isOn) return hasSeat ? move(input, "bundled", { type: "issue.boarded", train: train.number }) : null;
  if (hasSeat) return null;

  // If those that it clashed with have not merged, an agent would find nothing to mend.
  const isBlamed =
    (train?.seat.status === "red" && (train.hasMerged || train.isEmpty)) ||
    (train?.seat.status === "conflict" && train.hasMerged);
  if (!isBlamed || train.seat.head !== input.pull.headSha) return move(input, "landed", ...alighting(train));
  return sendBack(
    input,
    [{ kind: "queue", about: `its ejection from train ${train.number}`, text: train.seat.detail }],
    ...alighting(train),
  );
}

/** What would end `waitForTrain`'s wait, for a train that is about to merge before the issue has looked again. */
export function whyNotCarried(input: IssueObservation): string | null {
  const pull = pullOf(input);
  if (pull?.isDraft) return `#${pull.number} is a draft.`;
  const objector = pull && objectorOf(pull);
  return objector && `${objector} has asked for changes.`;
}

/** The wait's subject is the head that is green, which is how a train knows. */
export function waitForTrain({ snapshot: { train }, state, policy, pull }: Landed): IssueDecision {
  const patienceMs = policy.deadlines.review * MINUTE;
  const subject = pull.headSha;
  const objector = objectorOf(pull);
  if (pull.isDraft) return waitOnDraft(pull.number, patienceMs);
  if (objector)
    return wait({
      reason: "review",
      summary: `Another review from ${objector}, who asked for changes.`,
      patienceMs,
    });
  if (train && trainOf(state.work)) {
    const summary =
      train.seat.status === "aboard"
        ? `Aboard train ${train.number}.`
        : train.seat.status === "merged"
          ? `Train ${train.number} has merged.`
          : `Ejected from train ${train.number}. It goes back to an agent once the others have merged.`;
    return wait({ reason: "bundled", summary, patienceMs, subject });
  }
  const gap = state.work.delivery.checks.gap;
  const summary = gap
    ? `Waiting for the next train. ${gap.message}`
    : "Green, and waiting for the next train.";
  return wait({ reason: "train", summary, patienceMs, subject });
}
