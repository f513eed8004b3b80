"use client";
import { useEffect, useState, useSyncExternalStore } from "react";

function onHashChange(listener: () => void): () => void {
  window.addEventListener("hashchange", listener);
  return () => window.removeEventListener("hashchange", listener);
}

/** The entry that the address names after its `#`. It is scrolled to once it is among `ids`, and is missing till then. */
export function useLinkedEntry(ids: string[]): { id: string; isMissing: boolean } | null {
  const hash = useSyncExternalStore(
    onHashChange,
    () => window.location.hash,
    () => "",
  );
  // `#content` is the target of the shell's skip link.
  const linked = hash === "#content" ? null : hash.slice(1) || null;
  const [found, setFound] = useState<string | null>(null);
  if (linked !== null && linked !== found && ids.includes(linked)) setFound(linked);
  useEffect(() => {
    const entry = found === null ? null : document.getElementById(found);
    entry?.focus({ preventScroll: true });
    entry?.scrollIntoView();
  }, [found]);
  return linked === null ? null : { id: linked, isMissing: linked !== found };
}
