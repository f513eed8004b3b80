"use client";
import { createContext, useContext, useSyncExternalStore } from "react";
import { createKept } from "./kept";

/** Who is signed in. People who share a browser do not share drafts. */
export const DraftOwner = createContext("");

const kept = createKept(() => window.localStorage);
kept.clearOld();

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  window.addEventListener("storage", listener);
  return () => {
    listeners.delete(listener);
    window.removeEventListener("storage", listener);
  };
}

const useKey = (name: string): string => `${useContext(DraftOwner)}:${name}`;

/**
 * Like `useState("")`, but the text outlasts its component and a reload, and is the same wherever `name` is. Set it
 * to "" once the server has taken it. It is stored in the browser, so it is not for secrets.
 */
export function useDraft(name: string): [string, (text: string) => void] {
  const key = useKey(name);
  const text = useSyncExternalStore(
    subscribe,
    () => kept.read(key),
    () => "",
  );
  function set(next: string): void {
    kept.write(key, next);
    for (const notify of listeners) notify();
  }
  return [text, set];
}

/** Reads any draft when it is called, for an action on several things at once. */
export function useDraftReader(): (name: string) => string {
  const prefix = useKey("");
  return (name) => kept.read(prefix + name);
}

interface FormDraft {
  values: Partial<Record<string, string>>;
  set(field: string, text: string): void;
  /** Empties the draft, unless it has changed since this render, as by typing while a request was under way. */
  clear(): void;
}

/** One draft for several fields. */
export function useFormDraft(name: string): FormDraft {
  const key = useKey(name);
  const [text, setText] = useDraft(name);
  return {
    values: Object.fromEntries(new URLSearchParams(text)),
    set(field, value) {
      const fields = new URLSearchParams(kept.read(key));
      if (value) fields.set(field, value);
      else fields.delete(field);
      setText(fields.toString());
    },
    clear: () => void (kept.read(key) === text && setText("")),
  };
}
