"use client";
import { useSyncExternalStore, type ReactNode } from "react";
import { duration, relative } from "./format";

const TICK_MS = 1000;
const listeners = new Set<() => void>();
let timer: ReturnType<typeof setInterval> | undefined;

function onTick(listener: () => void): () => void {
  listeners.add(listener);
  timer ??= setInterval(() => listeners.forEach((notify) => notify()), TICK_MS);
  return () => listeners.delete(listener);
}

/** Renders again only when the text changes. */
function useClockText(textAt: (now: number) => string): string {
  return useSyncExternalStore(
    onTick,
    () => textAt(Date.now()),
    () => "",
  );
}

export function When({ at }: { at: string }): ReactNode {
  const text = useClockText((now) => relative(at, now));
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()} className="whitespace-nowrap tabular-nums">
      {text}
    </time>
  );
}

export function Elapsed({ from, to }: { from: string; to?: string | null }): ReactNode {
  const text = useClockText((now) => duration((to ? Date.parse(to) : now) - Date.parse(from)));
  return <span className="tabular-nums">{text}</span>;
}

export function Deadline({ at }: { at: string }): ReactNode {
  const left = useClockText((now) => (Date.parse(at) > now ? duration(Date.parse(at) - now) : ""));
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()} className={left ? undefined : "text-bad"}>
      {left ? `deadline in ${left}` : "past its deadline"}
    </time>
  );
}

export function TimeOfDay({ at }: { at: string }): ReactNode {
  const date = new Date(at);
  return (
    <time dateTime={at} title={date.toLocaleString()} className="whitespace-nowrap tabular-nums">
      {date.toLocaleTimeString("en-GB")}
    </time>
  );
}
