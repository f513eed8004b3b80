import type { Plan } from "../../../item/plan/plan";
import { isMerge } from "../../../item/plan/rejection";
import type { Step } from "../../../item/step";
import type { Feedback } from "../../../rules/prompts/feedback";
import type { Instant } from "../../../words/instant";
import type { IssueEvent } from "../terms";
import type { IssueState, IssueWork } from "../work";
import type { Offer } from "./state";

export function currentOffer({ offers, delivery }: IssueWork): Offer | undefined {
  return offers.find(({ pull }) => pull === delivery.pull);
}

/** Edits a draft, before the event has taken the pull request from its delivery. */
export function evolveOffers({ work, step }: IssueState, event: IssueEvent, at: Instant): void {
  const isPlanned = event.type === "step.planned" || event.type === "step.cleared";
  const merge = isPlanned && step && isMerge(step.plan) ? step : null;
  const offered = event.type === "offer.seen" ? event : merge?.plan.offered;
  const { pull } = work.delivery;
  // An older log's wait for a review, or merge plan, has no traits. A later change must not pass for the first.
  const isAwaitingReview =
    event.type === "item.waiting" && event.wait.reason === "review" && event.wait.subject !== "draft";
  if ((merge || offered || isAwaitingReview) && pull !== null && !currentOffer(work))
    work.offers.push(newOffer(pull, offered?.head ?? work.attempt.head?.sha ?? "", at));

  if (event.type === "merge.reverted") {
    const reverted = work.offers.find((one) => one.pull === event.pull);
    if (reverted) reverted.ending = "reverted";
  }
  const offer = currentOffer(work);
  if (!offer || offer.ending) return;
  if (offered) takeOffered(offer, offered, merge?.id ?? null);
  takeEvent(offer, event, step);
}

function newOffer(pull: number, head: string, at: Instant): Offer {
  return {
    ...{ pull, at, head },
    traits: null,
    step: null,
    change: null,
    expectsHead: false,
    isEdited: false,
    isApproved: false,
    isSentBack: false,
    ending: null,
  };
}

function takeOffered(
  offer: Offer,
  { head, traits, isReviewed }: NonNullable<Plan["offered"]>,
  step: string | null,
): void {
  if (offer.change === null && head === offer.head) offer.traits = { ...traits };
  if (offer.traits && offer.traits.change === traits.change) {
    offer.traits.proof ??= traits.proof;
    offer.step ??= step;
  }
  // A person who only brought the branch up to date has left the change as it was.
  offer.isSentBack ||= offer.isEdited && traits.change !== offer.change;
  offer.isEdited = false;
  offer.head = head;
  offer.change = traits.change;
  offer.isApproved ||= isReviewed;
}

function takeEvent(offer: Offer, event: IssueEvent, step: Step | null): void {
  const isOfMerge = step !== null && isMerge(step.plan);
  switch (event.type) {
    case "step.approved":
      offer.isApproved ||= isOfMerge;
      break;
    case "step.rejected":
      offer.isSentBack ||= isOfMerge;
      break;
    case "issue.returned":
      offer.isSentBack ||= event.feedback.some(isFromPerson);
      break;
    case "issue.reset":
    case "issue.taken":
      offer.isSentBack = true;
      break;
    case "command.started": {
      const kind = step?.plan.commands[event.index]?.kind;
      offer.expectsHead ||= kind === "git.push" || kind === "github.updateBranch";
      // A reset forgets the pull request as it closes it, before its own fact is recorded.
      if (kind === "github.closePull" && step?.plan.transition === "reset") offer.isSentBack = true;
      break;
    }
    case "step.failed":
      offer.expectsHead = false;
      break;
    case "branch.headSeen":
      if (event.sha === offer.head) break;
      offer.isEdited ||= !offer.expectsHead;
      offer.expectsHead = false;
      // An offer with no traits keeps its first head, since only that head's traits may be filled in.
      if (offer.traits) offer.head = event.sha;
      break;
    case "item.finished":
      if (event.outcome === "merged") offer.ending = "merged";
      // Disconnecting a repository says nothing of the work in it.
      else if (event.outcome !== "disconnected") offer.isSentBack = true;
      break;
    default:
  }
}

function isFromPerson({ kind, isMaintainers }: Feedback): boolean {
  return kind === "person" || (kind === "review" && isMaintainers === true);
}
