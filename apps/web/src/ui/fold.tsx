"use client";
import { clsx } from "clsx";
import { ChevronRight } from "lucide-react";
import { useState, type ReactNode, type SyntheticEvent } from "react";

interface Props {
  summary: ReactNode;
  startsOpen?: boolean;
  /** Called when the reader opens or closes it. */
  onToggle?(isOpen: boolean): void;
  className?: string;
  summaryClassName?: string;
  /** The j and k keys stop here. */
  isRow?: true;
  children: ReactNode;
}

/** Its content is mounted only while it is open, so a closed one fetches nothing. */
export function Fold({
  summary,
  startsOpen = false,
  onToggle,
  className,
  summaryClassName,
  isRow,
  children,
}: Props): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  function toggle({ currentTarget: { open } }: SyntheticEvent<HTMLDetailsElement>): void {
    if (open !== isOpen) onToggle?.(open);
    setOpen(open);
  }
  return (
    <details open={isOpen} onToggle={toggle} className={className}>
      <summary
        data-row={isRow}
        className={clsx(
          "flex list-none items-center gap-2 -outline-offset-2 [&::-webkit-details-marker]:hidden",
          summaryClassName ?? "py-1 text-xs font-medium text-soft hover:text-ink",
        )}
      >
        <ChevronRight
          className={clsx("size-3.5 shrink-0 text-soft transition-transform", isOpen && "rotate-90")}
        />
        {summary}
      </summary>
      {isOpen && children}
    </details>
  );
}
