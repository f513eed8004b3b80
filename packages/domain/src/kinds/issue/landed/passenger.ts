import type { Passenger } from "../../../delivery/seats";
import { rejecterOf } from "../../../item/plan/rejection";
import type { WaitReason } from "../../../item/plan/wait";
import { mayRide, type IssueState } from "../work";

const SETTLING: WaitReason[] = ["firstCheck", "checks", "proof", "github", "paused"];

/** Null unless the issue has landed and nothing has stopped it. */
export function passengerOf(state: IssueState): Passenger | null {
  const { key, title, life, stage, hold, rejections, wait, work } = state;
  const { attempt, delivery, landing } = work;
  const isLanded = stage === "landed" || stage === "bundled";
  if (
    life.status !== "working" ||
    hold ||
    !isLanded ||
    !delivery.pull ||
    !attempt.branch ||
    !landing ||
    !mayRide(work)
  )
    return null;
  // One that is aboard keeps its seat while it answers a question, so that the train need not be approved again.
  const aside = state.errors ? null : state.setAside?.wait;
  const seat = aside?.reason === "bundled" ? aside : wait;
  const greenHead = seat?.reason === "train" || seat?.reason === "bundled" ? (seat.subject ?? null) : null;
  return {
    issue: key.number,
    title,
    pull: delivery.pull,
    branch: attempt.branch,
    landedAt: landing.at,
    train: landing.train,
    greenHead,
    missingChecks: delivery.checks.gap?.missing ?? [],
    unpassedChecks: delivery.checks.gap?.unpassed ?? [],
    remarks: delivery.remarks,
    // One whose errors have reached the inbox must not keep a train waiting.
    isSettling: !state.errors?.isOverdue && (!wait || SETTLING.includes(wait.reason)),
    rejectedBy: greenHead && rejecterOf(rejections, greenHead),
    baseCommits: attempt.baseCommits,
  };
}
