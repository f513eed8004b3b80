import type { Plan } from "../../../item/plan/plan";
import type { Fate, SettledOffer } from "../../../rules/trust/tally";
import type { Traits } from "../../../rules/trust/traits";
import type { Instant } from "../../../words/instant";

/** What has become of a pull request since it was first ready for a person's decision. */
export interface Offer {
  pull: number;
  at: Instant;
  /** As first offered. Null if the log does not say, and then it is never counted. */
  traits: Traits | null;
  step: string | null;
  /** The latest head, and the digest of the latest change, that no person's commit led to. */
  head: string;
  change: string | null;
  /** A write of ours is about to move the head. */
  expectsHead: boolean;
  /** Someone else has moved the head, and the change is not known to have stayed the same. */
  isEdited: boolean;
  isApproved: boolean;
  isSentBack: boolean;
  ending: "merged" | "reverted" | null;
}

/** What no merge plan has told: that it waits for a review on the forge, or that its proof has since ended. */
export type OfferFact = { type: "offer.seen" } & NonNullable<Plan["offered"]>;

export function settledOffers(offers: Offer[]): SettledOffer[] {
  return offers.flatMap((offer) => {
    const { pull, at, traits, step } = offer;
    const fate = fateOf(offer);
    return traits && fate ? [{ pull, at, traits, fate, step }] : [];
  });
}

function fateOf({ isSentBack, isEdited, isApproved, ending }: Offer): Fate | null {
  if (isSentBack || isEdited) return "sentBack";
  if (ending === "merged") return isApproved ? "approved" : "unseen";
  if (ending === "reverted") return isApproved ? "reverted" : "unseenReverted";
  return null;
}
