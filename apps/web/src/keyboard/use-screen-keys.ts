"use client";
import { useEffect, useEffectEvent } from "react";

export type Keys = Record<string, (() => void) | undefined>;

const mounted = new Set<() => Keys>();

/** Adds shortcuts for as long as the component is mounted. They come before those that work anywhere. */
export function useScreenKeys(keys: Keys): void {
  const latest = useEffectEvent(() => keys);
  useEffect(() => {
    const read = (): Keys => latest();
    mounted.add(read);
    return () => void mounted.delete(read);
  }, []);
}

export function screenKey(key: string): Keys[string] {
  return [...mounted].map((read) => read()[key]).find(Boolean);
}
