import { markHandled } from "../item/handled";
import { record, stuck } from "../item/plan/plan";
import { NO_ORDERS, vetoOfMerge } from "../item/plan/veto";
import { waitForGitHub, waitOnVeto } from "../item/plan/waits";
import { repair, type Candidate, type Move } from "./candidate";
import { reportedChecks, tallyChecks } from "./check-tally";
import { awaitRunning, concludeChecks } from "./checks";
import { afterQueue, answerEjection } from "./left-queue";
import { awaitReviews, awaitRules, mergeDraft, refuseUnmeetable } from "./offer";
import { awaitProofForRule, requireProof } from "./proof";
import { answerRedChecks } from "./red-checks";
import { newReviewFeedback } from "./review-feedback";
import { conflictFeedback, keepUpToDate } from "./update";

/** Why a pull request does not merge yet, or its merge. The first guard that holds decides. */
export function planDelivery(candidate: Candidate): Move {
  const beforeChecks =
    awaitHead(candidate) ??
    refuseOtherBase(candidate) ??
    afterQueue(candidate) ??
    answerReviewers(candidate) ??
    // Before any repair or update, whose new commit would end the rejection with nobody asked.
    honourRejection(candidate) ??
    resolveConflicts(candidate) ??
    answerEjection(candidate);
  if (beforeChecks) return beforeChecks;

  const checks = judgeChecks(candidate);
  if (checks.kind !== "green") return checks;
  if (candidate.goal === "green") return honourHoldLabel(candidate) ?? requireProof(candidate) ?? checks;
  return (
    honourHoldLabel(candidate) ??
    refuseUnmeetable(candidate) ??
    requireProof(candidate) ??
    awaitReviews(candidate) ??
    keepUpToDate(candidate) ??
    awaitRules(candidate) ??
    awaitProofForRule(candidate) ?? { kind: "merge", draft: mergeDraft(candidate, checks.finding) }
  );
}

function awaitHead(candidate: Candidate): Move | null {
  if (candidate.pull.headSha === candidate.branch.head.sha) return null;
  return waitForGitHub(candidate, "The pull request has not caught up with its branch.");
}

function refuseOtherBase({ pull, base }: Candidate): Move | null {
  if (pull.base === base.name) return null;
  return stuck("rules", `#${pull.number} now targets ${pull.base}, not ${base.name}.`);
}

function answerReviewers(candidate: Candidate): Move | null {
  if (!candidate.takesCommits) return null;
  const { feedback, ids } = newReviewFeedback(candidate, candidate.pull);
  if (feedback.length === 0) return null;
  return repair(
    [...feedback, ...conflictFeedback(candidate.comparison, candidate.base)],
    markHandled(...ids),
  );
}

function honourRejection({ pull, state }: Candidate): Move | null {
  const veto = vetoOfMerge(pull.headSha, state, NO_ORDERS);
  return veto && waitOnVeto(veto);
}

/** The veto would stop the merge in any case. Waiting here keeps it off a train, and from taking the turn to merge. */
function honourHoldLabel({ objections }: Candidate): Move | null {
  const veto = objections.find(({ cause }) => cause === "label");
  return veto ? waitOnVeto(veto) : null;
}

function resolveConflicts({ takesCommits, comparison, base }: Candidate): Move | null {
  const feedback = conflictFeedback(comparison, base);
  return takesCommits && feedback.length > 0 ? repair(feedback) : null;
}

function judgeChecks(candidate: Candidate): Move {
  if (!candidate.delivery.checks.haveAppeared && reportedChecks(candidate.pull).length > 0)
    return record({ type: "checks.appeared" });
  const tally = tallyChecks(candidate);
  return (
    awaitRunning(candidate, tally) ?? answerRedChecks(candidate, tally) ?? concludeChecks(candidate, tally)
  );
}
