import type { EntryView } from "@checkweigh/api";
import type { Verb } from "@checkweigh/domain";

/** An entry's place on the screen, which outlasts the entry. */
export interface Card {
  key: string;
  entry: EntryView;
  /** Its entry has left the inbox, and this is how it last read. */
  isGone: boolean;
  /** What this page has answered, which the server took. */
  answered?: Verb;
}

/** Under one id, an entry can come to offer other answers. That is a new card, so that no button changes in place. */
const askOf = ({ id, kind, verbs, barred }: EntryView): string => JSON.stringify([id, kind, verbs, barred]);

/** No card is removed or reordered, and new entries go last. `round` is a number that no earlier call was given. */
export function nextCards(cards: Card[], entries: EntryView[], round: number): Card[] {
  const unplaced = new Map(entries.map((entry) => [askOf(entry), entry]));
  const kept = cards.map((card): Card => {
    if (card.isGone) return card;
    const entry = unplaced.get(askOf(card.entry));
    unplaced.delete(askOf(card.entry));
    return entry ? { ...card, entry } : { ...card, isGone: true };
  });
  const added = [...unplaced.values()].map((entry) => ({
    key: `${entry.id} ${round}`,
    entry,
    isGone: false,
  }));
  return [...kept, ...added];
}

/** What a gone card's item asks now. An item has one entry at most. */
export function successorOf(cards: Card[], { entry, isGone }: Card): Card | undefined {
  return isGone && entry.item
    ? cards.find((card) => !card.isGone && card.entry.stream === entry.stream)
    : undefined;
}

/** The first card after `open` that still waits, going round to the top. */
export function nextToDecide(cards: Card[], open: Card | undefined): Card | undefined {
  const after = cards.findIndex((card) => card === open) + 1;
  return [...cards.slice(after), ...cards.slice(0, after)].find(
    (card) => card !== open && !card.isGone && !card.answered,
  );
}

/** Whether it can be approved together with others. */
export function isPlainApproval({ entry: { kind, risk, verbs, barred } }: Card): boolean {
  return kind === "approval" && risk !== "critical" && verbs.includes("approve") && !barred;
}
