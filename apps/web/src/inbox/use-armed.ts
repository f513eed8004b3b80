"use client";
import { useEffect, useEffectEvent, useState } from "react";

/**
 * The second half of a decision by keyboard. Once armed, a fresh press of Enter confirms, and any other key or a click
 * disarms. It belongs to its component, so it cannot carry over to another entry.
 */
export function useArmed(confirm: () => void): [boolean, () => void] {
  const [isArmed, setArmed] = useState(false);
  const onConfirm = useEffectEvent(confirm);
  useEffect(() => {
    if (!isArmed) return;
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    function onKey(event: KeyboardEvent): void {
      if (event.key === "Enter") event.preventDefault();
      if (event.repeat) return;
      setArmed(false);
      if (event.key === "Enter") onConfirm();
    }
    window.addEventListener("keydown", onKey, options);
    window.addEventListener("pointerdown", () => setArmed(false), options);
    return () => listening.abort();
  }, [isArmed]);
  return [isArmed, () => setArmed(true)];
}
