import type { Instant } from "../../words/instant";
import { upperBound } from "./bound";
import { CHANGE_KINDS, isOfKind, nameOfKind } from "./change-kinds";
import type { Traits } from "./traits";

/** `unseen` merged with no sign that a person looked. A change that was sent back stays so, whatever follows. */
export type Fate = "approved" | "sentBack" | "reverted" | "unseen" | "unseenReverted";

/** A pull request whose fate is known, with the traits that it had when first offered. */
export interface SettledOffer {
  pull: number;
  at: Instant;
  traits: Traits;
  fate: Fate;
  /** The first plan to merge the change as it was offered, if it came to one. */
  step: string | null;
}

export type Tally = Record<Fate, number>;

export interface KindRecord extends Tally {
  name: string;
  /** On the share that is sent back or reverted, at 95%. Null if a person has judged none. */
  bound: number | null;
}

export function tallyOf(offers: SettledOffer[]): Tally {
  const tally = { approved: 0, sentBack: 0, reverted: 0, unseen: 0, unseenReverted: 0 };
  for (const { fate } of offers) tally[fate] += 1;
  return tally;
}

/** Of each kind that has been seen. Kinds overlap. */
export function recordsOf(offers: SettledOffer[]): KindRecord[] {
  return CHANGE_KINDS.flatMap((kind) => {
    const ofKind = offers.filter(({ traits }) => isOfKind(traits, kind));
    if (ofKind.length === 0) return [];
    const tally = tallyOf(ofKind);
    const failures = tally.sentBack + tally.reverted;
    const judged = tally.approved + failures;
    return [{ name: nameOfKind(kind), ...tally, bound: judged > 0 ? upperBound(failures, judged) : null }];
  });
}
