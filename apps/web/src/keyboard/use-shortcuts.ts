"use client";
import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useRef } from "react";
import type { NavEntry } from "@/shell/places";
import { useMayOperate } from "@/shell/role";

export type Overlay = "palette" | "help" | null;

const CHORD_MS = 2000;
const TAKES_TYPING = "input:not([type=checkbox]), textarea, select, dialog *";

/** Moves among the elements marked `data-row`. */
function moveFocus(by: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>("main [data-row]")];
  const row = rows[Math.max(0, rows.findLastIndex((one) => one.contains(document.activeElement)) + by)];
  row?.focus({ preventScroll: true });
  row?.scrollIntoView({ block: "nearest" });
}

/** No key decides anything, so a stray one costs nothing. */
export function useShortcuts(places: NavEntry[], show: (overlay: Overlay) => void): void {
  const router = useRouter();
  const mayOperate = useMayOperate();
  const chordEndsAt = useRef(0);

  const keys: Record<string, (() => void) | undefined> = {
    "?": () => show("help"),
    j: () => moveFocus(1),
    k: () => moveFocus(-1),
    x: () =>
      document.activeElement?.closest("[data-row]")?.querySelector<HTMLElement>("[type=checkbox]")?.click(),
    c: () => mayOperate && router.push("/issues?do=file"),
  };

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, altKey, timeStamp } = event;
    if ((ctrlKey || metaKey) && key === "k") {
      event.preventDefault();
      return show("palette");
    }
    if (ctrlKey || metaKey || altKey || document.activeElement?.matches(TAKES_TYPING)) return;
    const isChord = timeStamp < chordEndsAt.current;
    chordEndsAt.current = key === "g" ? timeStamp + CHORD_MS : 0;
    const place = places.find((one) => one.key === key);
    const act = isChord ? place && (() => router.push(place.href)) : keys[key];
    if (!act) return;
    event.preventDefault();
    act();
  });

  useEffect(() => {
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
}
