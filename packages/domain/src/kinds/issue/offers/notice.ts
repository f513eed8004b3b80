import type { Candidate, Move } from "../../../delivery/candidate";
import { offeredChange } from "../../../delivery/traits";
import { record } from "../../../item/plan/plan";
import type { PullRequest } from "../../../words/snapshot/pull";
import type { IssueDecision, IssueFact } from "../terms";
import type { IssueWork } from "../work";
import { currentOffer } from "./evolve";

/** Records what the record of trust needs and no new merge plan will carry. */
export function noticeOffer(work: IssueWork, candidate: Candidate, next: Move): IssueDecision | null {
  if (candidate.goal !== "merge") return null;
  const offer = currentOffer(work);
  const isWithReviewers =
    next.kind === "wait" && next.wait.reason === "review" && next.wait.subject !== "draft";
  const offered = offer || isWithReviewers ? offeredChange(candidate) : undefined;
  if (!offered || offer?.ending) return null;
  const { change, proof } = offered.traits;
  const isNews =
    !offer ||
    offer.isEdited ||
    (offered.isReviewed && !offer.isApproved) ||
    (offer.traits !== null && offer.traits.change === change && !offer.traits.proof && proof !== null);
  return isNews ? record({ type: "offer.seen", ...offered }) : null;
}

/** A person can commit and merge between two looks. */
export function noticeLastHead(work: IssueWork, { headSha }: PullRequest): IssueFact[] {
  const offer = currentOffer(work);
  return offer?.traits && offer.head !== headSha ? [{ type: "branch.headSeen", sha: headSha }] : [];
}
