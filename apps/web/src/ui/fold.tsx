"use client";
import { clsx } from "clsx";
import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";

interface Props {
  summary: ReactNode;
  startsOpen?: boolean;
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
  className,
  summaryClassName,
  isRow,
  children,
}: Props): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)} className={className}>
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
