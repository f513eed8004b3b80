"use client";
import { useEffect, useState } from "react";
import { useUrlParam } from "@/ui/use-url-param";

/** The step that the URL named when the screen opened, for as long as it names it. Scrolls to it once it is shown. */
export function useLinkedStep(shown: { id: string }[]): { linked: string | null; isShown: boolean } {
  const [named] = useUrlParam("step");
  const [first] = useState(named);
  const isShown = shown.some(({ id }) => id === first);
  useEffect(() => {
    if (isShown) document.getElementById(first)?.scrollIntoView({ block: "start" });
  }, [isShown, first]);
  return { linked: first && first === named ? first : null, isShown };
}
