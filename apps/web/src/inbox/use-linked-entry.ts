"use client";
import { useEffect, useSyncExternalStore } from "react";

function onHashChange(listener: () => void): () => void {
  window.addEventListener("hashchange", listener);
  return () => window.removeEventListener("hashchange", listener);
}

/** The entry that the address names after its `#`. It is scrolled to once it is among `ids`. */
export function useLinkedEntry(ids: string[]): string | null {
  const hash = useSyncExternalStore(
    onHashChange,
    () => window.location.hash,
    () => "",
  );
  // `#content` is the target of the shell's skip link.
  const linked = hash === "#content" ? null : hash.slice(1) || null;
  const isThere = linked !== null && ids.includes(linked);
  useEffect(() => {
    const entry = isThere ? document.getElementById(linked) : null;
    if (!entry?.parentElement) return;
    entry.focus({ preventScroll: true });
    // Diffs above it load later and would push it away, so it is followed until the reader takes over.
    const observer = new ResizeObserver(() => entry.scrollIntoView());
    observer.observe(entry.parentElement);
    const following = new AbortController();
    following.signal.addEventListener("abort", () => observer.disconnect());
    for (const input of ["wheel", "pointerdown", "keydown"])
      window.addEventListener(input, () => following.abort(), { signal: following.signal });
    return () => following.abort();
  }, [isThere, linked]);
  return linked;
}
