"use client";
import { CircleAlert, CircleCheck, Info, X } from "lucide-react";
import { useSyncExternalStore, type ReactNode } from "react";

const ICONS = {
  done: <CircleCheck className="mt-0.5 size-4 shrink-0 text-good" />,
  news: <Info className="mt-0.5 size-4 shrink-0 text-accent" />,
  refused: <CircleAlert className="mt-0.5 size-4 shrink-0 text-bad" />,
};
const SHOWN_MS = { done: 4000, news: 8000, refused: 20_000 };

interface Toast {
  id: number;
  kind: keyof typeof ICONS;
  text: string;
}

let toasts: Toast[] = [];
let lastId = 0;
const listeners = new Set<() => void>();

function show(next: Toast[]): void {
  toasts = next;
  for (const notify of listeners) notify();
}

const close = (id: number): void => show(toasts.filter((one) => one.id !== id));
const current = (): Toast[] => toasts;

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** For news that must outlive the part of the screen that it is about. */
export function toast(kind: Toast["kind"], text: string): void {
  const id = ++lastId;
  show([...toasts.slice(-2), { id, kind, text }]);
  setTimeout(() => close(id), SHOWN_MS[kind]);
}

export function Toasts(): ReactNode {
  return (
    <div
      id="toasts"
      aria-live="polite"
      className="pointer-events-none fixed inset-x-4 bottom-20 z-30 flex flex-col items-end gap-2 md:bottom-4"
    >
      {useSyncExternalStore(subscribe, current, current).map(({ id, kind, text }) => (
        <div
          key={id}
          role={kind === "refused" ? "alert" : "status"}
          className="card flex w-full gap-2.5 border-edge p-3 shadow-lg sm:w-96"
        >
          {ICONS[kind]}
          <p className="min-w-0 flex-1">{text}</p>
          <button
            type="button"
            aria-label="Close"
            onClick={() => close(id)}
            className="pointer-events-auto -m-1 self-start p-1 text-soft hover:text-ink"
          >
            <X className="size-4" />
          </button>
        </div>
      ))}
    </div>
  );
}
