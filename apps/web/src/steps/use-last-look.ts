"use client";
import { useEffect, useEffectEvent } from "react";
import { useDraft } from "@/ui/use-draft";

/** The step of this item whose code this person last had open in this browser, before `step`. */
export function useLastLook(item: string | null, step: string, isLooking: boolean): string | undefined {
  const [stored, store] = useDraft(`looked:${item}`);
  const looked = stored.split(" ").filter(Boolean);
  const place = looked.indexOf(step);
  const note = useEffectEvent(() => place < 0 && store([step, ...looked.slice(0, 4)].join(" ")));
  useEffect(() => {
    if (item && isLooking) note();
  }, [item, step, isLooking]);
  return looked[place + 1];
}
