import type { Fact } from "../../../item/events";
import { stuck, type Decision } from "../../../item/plan/plan";
import { mergeOf } from "../../../item/plan/rejection";
import { NO_ORDERS, vetoOf } from "../../../item/plan/veto";
import { waitForGitHub, waitOnVeto } from "../../../item/plan/waits";
import type { PullRequest } from "../../../words/snapshot/pull";
import { planSeat, waitForTrain } from "./aboard";
import { judgeChecks } from "./checks";
import { planMerge } from "./merge";
import { planEjected, planLeftQueue } from "./merge-queue";
import { recoverLabels } from "../attempt/preflight";
import { newReviewFeedback } from "./reviews";
import { move } from "../step";
import type { Feedback } from "../work";
import { conflictFeedback, type OnBranch } from "../attempt/working";

export interface Landed extends OnBranch {
  pull: PullRequest;
}

/** Back to the head of the queue. */
export function sendBack(input: Landed, feedback: Feedback[], ...facts: Fact[]): Decision {
  return move(input, "ready", ...facts, { type: "issue.returned", feedback });
}

export function planLanded(input: Landed): Decision {
  const { pull, branch, comparison, snapshot, state, policy } = input;
  const { defaultBranch } = snapshot.repository;
  const review = newReviewFeedback(input, pull);
  const conflicts = comparison.conflicts.length > 0 ? [conflictFeedback(input)] : [];

  const seat = planSeat(input);
  if (seat) return seat;
  if (pull.headSha !== branch.head.sha)
    return waitForGitHub(input, "The pull request has not caught up with its branch.");
  if (pull.base !== defaultBranch)
    return stuck("rules", `#${pull.number} now targets ${pull.base}, not ${defaultBranch}.`);
  if (state.queued?.isVerified) return planLeftQueue(input, state.queued);
  if (review.feedback.length > 0)
    return sendBack(input, [...review.feedback, ...conflicts], { type: "input.handled", ids: review.ids });
  // A repair or an update would make a new commit, and so would end the rejection with nobody asked.
  const veto = vetoOf(mergeOf(pull.headSha), state, NO_ORDERS);
  if (veto) return waitOnVeto(veto);
  if (conflicts.length > 0) return sendBack(input, conflicts);

  const checks =
    planEjected(input) ?? recoverLabels(input, [policy.labels.review], null) ?? judgeChecks(input);
  if ("kind" in checks) return checks;
  return policy.delivery === "train" || state.work.train ? waitForTrain(input) : planMerge(input, checks);
}
