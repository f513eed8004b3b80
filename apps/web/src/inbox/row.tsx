"use client";
import { clsx } from "clsx";
import { useEffect, useRef, type ReactNode } from "react";
import { PROOF_TONES } from "@/proof/proof";
import { words } from "@/text/format";
import { When } from "@/text/time";
import { Badge, RiskBadge } from "@/ui/badge";
import type { Selection } from "@/ui/use-selection";
import type { Card } from "./cards";
import { KINDS, subjectOf, titleOf } from "./kinds";
import { VERBS } from "./verbs";

interface LinkProps {
  id: string;
  isOpen: boolean;
  onOpen(): void;
  className: string;
  children: ReactNode;
}

export function RowLink({ id, isOpen, onOpen, className, children }: LinkProps): ReactNode {
  const ref = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    const link = ref.current;
    if (!isOpen) return;
    link?.scrollIntoView({ block: "nearest" });
    // On a phone the list takes the place of the entry that had the focus.
    return () => void (window.location.hash === "" && link?.focus());
  }, [isOpen]);
  return (
    <a
      ref={ref}
      href={`#${id}`}
      aria-current={isOpen || undefined}
      onClick={(event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        onOpen();
      }}
      className={clsx(
        "flex h-14 flex-col justify-center gap-0.5 border-b pr-3 -outline-offset-2",
        isOpen ? "bg-card shadow-[inset_3px_0_var(--color-accent)]" : "hover:bg-card",
        className,
      )}
    >
      {children}
    </a>
  );
}

interface Props extends Pick<LinkProps, "isOpen" | "onOpen"> {
  card: Card;
  /** Given if it can be approved together with others. */
  selection?: Selection<string>;
}

/** Every row has one height, whatever it says. */
export function Row({ card, selection, ...link }: Props): ReactNode {
  const { entry, isGone } = card;
  const { icon: Icon } = KINDS[entry.kind];
  return (
    <li className="relative">
      <RowLink id={entry.id} className="pl-10" {...link}>
        <span className="flex items-baseline gap-2">
          <span className="flex-1 truncate text-[13px] font-medium">
            {isGone ? <s className="font-normal text-soft">{titleOf(entry)}</s> : titleOf(entry)}
          </span>
          <span className="text-xs text-soft">
            <When at={entry.since} />
          </span>
        </span>
        <span className="flex items-center gap-1">
          <span className="flex-1 truncate text-xs text-soft">{entry.item && subjectOf(entry)}</span>
          <Standing {...card} />
        </span>
      </RowLink>
      {selection && !isGone ? (
        <label className="absolute inset-y-0 left-0 flex w-10 cursor-pointer items-center justify-center">
          <input
            type="checkbox"
            aria-label={`Select ${subjectOf(entry)}`}
            checked={selection.chosen.includes(entry.id)}
            onChange={() => selection.toggle(entry.id)}
            className="tick"
          />
        </label>
      ) : (
        <Icon className="pointer-events-none absolute top-5 left-3 size-4 text-soft" />
      )}
    </li>
  );
}

function Standing({ entry: { kind, risk, proof }, isGone, answered }: Card): ReactNode {
  if (isGone) return <Badge>{answered ? VERBS[answered].done : "Inactive"}</Badge>;
  if (kind !== "approval") return <Badge tone={KINDS[kind].tone}>{words(kind)}</Badge>;
  const verdict = proof?.report?.verdict;
  return (
    <>
      {verdict && <Badge tone={PROOF_TONES[verdict]}>{words(verdict)}</Badge>}
      {risk && <RiskBadge risk={risk} />}
    </>
  );
}
