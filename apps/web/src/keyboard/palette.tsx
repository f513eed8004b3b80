"use client";
import { Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type KeyboardEvent, type ReactNode } from "react";
import type { NavEntry } from "@/shell/places";
import { Dialog } from "@/ui/dialog";
import { Key } from "./key";
import { useChoices, type Choice } from "./use-choices";
import type { Overlay } from "./use-shortcuts";

export function Palette({ places, show }: { places: NavEntry[]; show(overlay: Overlay): void }): ReactNode {
  const router = useRouter();
  const [typed, setTyped] = useState("");
  const [active, setActive] = useState(0);
  const { choices, whyNone } = useChoices(places, typed);

  function choose({ href }: Choice): void {
    show(href ? null : "help");
    if (href) router.push(href);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    const choice = choices[active];
    if (step === undefined || !choice || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (step === 0) return choose(choice);
    const next = (active + step + choices.length) % choices.length;
    setActive(next);
    document.getElementById(`choice-${next}`)?.scrollIntoView({ block: "nearest" });
  }

  return (
    <Dialog label="Command palette" onClose={() => show(null)}>
      <div className="flex items-center gap-2.5 border-b px-4">
        <Search className="size-4 text-soft" />
        <input
          role="combobox"
          aria-label="Go to a screen, or find an issue"
          placeholder="Go to a screen, or find an issue"
          aria-expanded={choices.length > 0}
          aria-controls="choices"
          aria-activedescendant={choices[active] && `choice-${active}`}
          autoComplete="off"
          maxLength={200}
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            setActive(0);
          }}
          onKeyDown={onKeyDown}
          className="h-12 min-w-0 flex-1 text-base outline-none placeholder:text-soft sm:text-sm"
        />
      </div>
      <ul
        id="choices"
        role="listbox"
        aria-label="Results"
        hidden={choices.length === 0}
        className="max-h-[60dvh] overflow-y-auto p-1.5"
      >
        {choices.map((choice, index) => (
          <li
            key={choice.href}
            id={`choice-${index}`}
            role="option"
            aria-selected={index === active}
            onPointerMove={() => setActive(index)}
            onClick={() => choose(choice)}
            className="flex h-10 cursor-pointer items-center gap-2.5 rounded-md px-2.5 aria-selected:bg-ink/6 sm:h-9"
          >
            <choice.icon className="size-4 shrink-0 text-soft" />
            <span className="min-w-0 flex-1 truncate">{choice.name}</span>
            <span className="text-xs text-soft">{choice.detail}</span>
            {choice.keys && (
              <span aria-hidden className="max-md:hidden">
                <Key>{choice.keys}</Key>
              </span>
            )}
          </li>
        ))}
      </ul>
      {choices.length === 0 && (
        <p role="status" className="p-6 text-center text-soft">
          {whyNone}
        </p>
      )}
    </Dialog>
  );
}
