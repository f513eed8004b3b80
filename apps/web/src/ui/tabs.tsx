import { clsx } from "clsx";
import type { KeyboardEvent, ReactNode } from "react";
import { words } from "@/text/format";

interface Props {
  tabs: string[];
  chosen: string;
  onChoose(tab: string): void;
  children: ReactNode;
}

export function Tabs({ tabs, chosen, onChoose, children }: Props): ReactNode {
  function moveByArrow({ key, currentTarget }: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step && tabs.at((tabs.indexOf(chosen) + step) % tabs.length);
    if (!next) return;
    onChoose(next);
    currentTarget.querySelector<HTMLElement>(`#tab-${next}`)?.focus();
  }
  return (
    <div>
      <div role="tablist" onKeyDown={moveByArrow} className="flex gap-5 border-b">
        {tabs.map((tab) => (
          <button
            key={tab}
            id={`tab-${tab}`}
            type="button"
            role="tab"
            aria-selected={tab === chosen}
            tabIndex={tab === chosen ? 0 : -1}
            onClick={() => onChoose(tab)}
            className={clsx(
              "-mb-px border-b-2 py-2 font-medium",
              tab === chosen ? "border-ink" : "border-transparent text-soft hover:text-ink",
            )}
          >
            {words(tab)}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-labelledby={`tab-${chosen}`} className="space-y-3 pt-4">
        {children}
      </div>
    </div>
  );
}
