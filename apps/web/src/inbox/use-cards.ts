"use client";
import type { EntryView } from "@checkweigh/api";
import type { Verb } from "@checkweigh/domain";
import { useEffect, useState } from "react";
import { nextCards, type Card } from "./cards";

export interface Cards {
  cards: Card[];
  dismiss(card: Card): void;
  noteAnswer(card: Card, verb: Verb): void;
  /** How many new entries wait because the pointer is on what they would push down. */
  waiting: number;
  setPointerBelow(isBelow: boolean): void;
}

/** The entries as cards that stay in their places until they are dismissed. */
export function useCards(entries: EntryView[]): Cards {
  const [seen, setSeen] = useState(() => ({ entries, round: 0, cards: nextCards([], entries, 0) }));
  if (seen.entries !== entries) {
    const round = seen.round + 1;
    setSeen({ entries, round, cards: nextCards(seen.cards, entries, round) });
  }
  const [onlyKeys, setOnlyKeys] = useState<string[] | null>(null);
  const cards = seen.cards.filter(({ key }) => onlyKeys?.includes(key) ?? true);
  useEffect(keepScrollPosition, []);
  return {
    cards,
    dismiss: ({ key }) => setSeen((now) => ({ ...now, cards: now.cards.filter((card) => card.key !== key) })),
    noteAnswer: ({ key }, answered) =>
      setSeen((now) => ({
        ...now,
        cards: now.cards.map((card) => (card.key === key ? { ...card, answered } : card)),
      })),
    waiting: seen.cards.filter((card) => !card.isGone && !cards.includes(card)).length,
    setPointerBelow: (isBelow) => setOnlyKeys(isBelow ? cards.map(({ key }) => key) : null),
  };
}

/** A page that got too short for its scroll position would be scrolled back, and all of it would slide down. */
function keepScrollPosition(): () => void {
  const { body, documentElement } = document;
  const keep = (): void => {
    const top = Math.floor(Math.min(window.scrollY, documentElement.scrollHeight - window.innerHeight));
    body.style.minHeight = `calc(100dvh + ${top}px)`;
  };
  window.addEventListener("scroll", keep);
  return () => {
    window.removeEventListener("scroll", keep);
    body.style.minHeight = "";
  };
}
