"use client";
import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useRef } from "react";
import type { NavEntry } from "@/shell/places";
import { useMayOperate } from "@/shell/role";
import { createTyping } from "./typing";
import { screenKey, type Keys } from "./use-screen-keys";

export type Overlay = "palette" | "help" | null;

const CHORD_MS = 2000;
const TAKES_TYPING = "input:not([type=checkbox]), textarea, select, dialog *";

const REPEATS = ["j", "k", "n", "p"];

const typing = createTyping();

/** Moves among the elements marked `data-row`. */
function moveFocus(by: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>("main [data-row]")];
  const row = rows[Math.max(0, rows.findLastIndex((one) => one.contains(document.activeElement)) + by)];
  row?.focus({ preventScroll: true });
  row?.scrollIntoView({ block: "nearest" });
}

/** A key that is held repeats only if it moves. */
export function useShortcuts(places: NavEntry[], show: (overlay: Overlay) => void): void {
  const router = useRouter();
  const mayOperate = useMayOperate();
  const chordEndsAt = useRef(0);

  const keys: Keys = {
    "?": () => show("help"),
    j: () => moveFocus(1),
    k: () => moveFocus(-1),
    c: () => mayOperate && router.push("/issues?do=file"),
  };

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, altKey, timeStamp } = event;
    if ((ctrlKey || metaKey) && key === "k") {
      event.preventDefault();
      return show("palette");
    }
    const isText = typing.isText(event);
    if (ctrlKey || metaKey || altKey) return;
    if (isText || document.activeElement?.matches(TAKES_TYPING)) return typing.noteText(event);
    if (event.repeat && !REPEATS.includes(key)) return;
    const isChord = timeStamp < chordEndsAt.current;
    chordEndsAt.current = key === "g" ? timeStamp + CHORD_MS : 0;
    const place = places.find((one) => one.key === key);
    const act = isChord ? place && (() => router.push(place.href)) : (screenKey(key) ?? keys[key]);
    if (!act) return key === "g" ? undefined : typing.noteText(event);
    event.preventDefault();
    act();
  });

  useEffect(() => {
    document.addEventListener("keydown", onKey);
    document.addEventListener("pointerdown", typing.end);
    return () => {
      document.removeEventListener("keydown", onKey);
      document.removeEventListener("pointerdown", typing.end);
    };
  }, []);
}
