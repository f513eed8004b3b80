"use client";
import { useState } from "react";

export interface Selection<Id> {
  chosen: Id[];
  isAll: boolean;
  toggle(id: Id): void;
  toggleAll(): void;
  clear(): void;
}

/** Only what was on offer when it was picked is chosen: a newcomer never is, and what leaves is dropped. */
export function useSelection<Id>(offered: Id[]): Selection<Id> {
  const [picked, pick] = useState<Id[]>([]);
  const chosen = offered.filter((id) => picked.includes(id));
  const isAll = chosen.length === offered.length;
  return {
    chosen,
    isAll,
    toggle: (id) => pick(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]),
    toggleAll: () => pick(isAll ? [] : offered),
    clear: () => pick([]),
  };
}
