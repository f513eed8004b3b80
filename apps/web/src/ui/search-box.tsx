"use client";
import { Search } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";

const PAUSE_MS = 200;

/** Reports once typing pauses. The `/` key moves here. */
export function SearchBox({
  label,
  value,
  onSearch,
}: {
  label: string;
  value: string;
  onSearch(value: string): void;
}): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);

  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = value;
  }, [value]);

  useEffect(() => {
    function focusOnSlash(event: KeyboardEvent): void {
      if (event.key !== "/" || document.activeElement?.matches("input, textarea, select")) return;
      event.preventDefault();
      input.current?.focus();
    }
    document.addEventListener("keydown", focusOnSlash);
    return () => {
      document.removeEventListener("keydown", focusOnSlash);
      clearTimeout(timer.current);
    };
  }, []);

  return (
    <div className="relative min-w-64 flex-1">
      <Search className="pointer-events-none absolute top-1/2 left-2.5 size-4 -translate-y-1/2 text-soft" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        defaultValue={value}
        maxLength={200}
        className="field w-full pl-8"
        onChange={({ target }) => {
          clearTimeout(timer.current);
          timer.current = setTimeout(() => onSearch(target.value), PAUSE_MS);
        }}
      />
    </div>
  );
}
