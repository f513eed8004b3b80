"use client";
import { useSearchParams } from "next/navigation";
import { useState, useSyncExternalStore } from "react";
import type { Card } from "./cards";

/** In the address in place of an entry's id. */
export const LAST_DAY = "last-day";
const SKIP_LINK = "content";

function onHashChange(listener: () => void): () => void {
  window.addEventListener("hashchange", listener);
  return () => window.removeEventListener("hashchange", listener);
}

/** Leaving the list adds to the history, so that a phone's Back returns to it. Moving among entries does not. */
function goTo(id: string, how?: "replaceState"): void {
  const { history, location } = window;
  history[how ?? (location.hash ? "replaceState" : "pushState")](null, "", id ? `#${id}` : location.pathname);
  window.dispatchEvent(new HashChangeEvent("hashchange"));
}

export interface OpenCard {
  /** What the address has after its `#`. */
  id: string;
  card: Card | undefined;
  open(card: Card, how?: "replaceState"): void;
  goTo: typeof goTo;
}

/** The card that the address names. It stays open when its entry leaves, even if another comes under the same id. */
export function useOpenCard(cards: Card[]): OpenCard {
  // A link to the inbox drops the `#` without an event. The router does render whoever reads the query.
  useSearchParams();
  const hash = useSyncExternalStore(
    onHashChange,
    () => window.location.hash.slice(1),
    () => "",
  );
  const [last, setLast] = useState<{ id: string; key?: string }>({ id: "" });
  const id = hash === SKIP_LINK ? last.id : hash;
  const named = cards.filter(({ entry }) => entry.id === id);
  const card = named.find(({ key }) => key === last.key) ?? named.at(-1);
  if (id !== last.id || card?.key !== last.key) setLast({ id, key: card?.key });
  return {
    id,
    card,
    open({ key, entry }, how) {
      goTo(entry.id, how);
      setLast({ id: entry.id, key });
    },
    goTo,
  };
}
