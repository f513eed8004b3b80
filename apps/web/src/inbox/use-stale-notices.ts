"use client";
import type { EntryView } from "@checkweigh/api";
import { useEffect, useRef } from "react";
import { toast } from "@/ui/toasts";
import { subjectOf } from "./entry";
import { answeredHere } from "./use-answer";

/** Says so when a plan or proposal leaves the screen while a person may be reading it. */
export function useStaleNotices(entries: EntryView[] | undefined): void {
  const shown = useRef<EntryView[]>([]);
  useEffect(() => {
    if (!entries) return;
    for (const entry of shown.current) {
      const hasLeft = !answeredHere.has(entry.id) && !entries.some(({ id }) => id === entry.id);
      if (hasLeft && entry.verbs.includes("approve")) {
        toast(
          "news",
          `${subjectOf(entry)}: that ${entry.step ? "plan" : "proposal"} is stale, or someone else has decided it.`,
        );
      }
    }
    shown.current = entries;
  }, [entries]);
}
