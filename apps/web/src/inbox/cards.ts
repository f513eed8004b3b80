import type { EntryView } from "@checkweigh/api";

/** An entry's place on the screen, which outlasts the entry. */
export interface Card {
  key: string;
  entry: EntryView;
  /** Its entry has left the inbox, and this is how it last read. */
  isGone: boolean;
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
