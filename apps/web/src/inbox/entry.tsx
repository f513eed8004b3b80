"use client";
import type { EntryView } from "@checkweigh/api";
import { clsx } from "clsx";
import Link from "next/link";
import { useEffect, useId, useRef, type ComponentProps, type ReactNode } from "react";
import { itemHref, itemName } from "@/item/address";
import { PullLink } from "@/item/pull-link";
import { counted, dollars, words } from "@/text/format";
import { When } from "@/text/time";
import { Badge, RiskBadge } from "@/ui/badge";
import { Button, OutLink } from "@/ui/button";
import { Facts } from "@/ui/layout";
import { Steady } from "@/ui/steady";
import { successorOf, type Card } from "./cards";
import { Decide } from "./decide";
import { Evidence } from "./evidence";
import { KINDS, titleOf } from "./kinds";
import type { Cards } from "./use-cards";

/** The inbox's open entry. Its evidence scrolls between a head and a decision bar that stay where they are. */
export function EntryPane({
  back,
  ...decide
}: ComponentProps<typeof Decide> & { back: ReactNode }): ReactNode {
  const { entry } = decide.card;
  const headingId = useId();
  const evidence = useRef<HTMLDivElement>(null);
  // There the arrows scroll, and no key that is still held presses a button.
  useEffect(() => evidence.current?.focus(), []);
  return (
    <article aria-labelledby={headingId} className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-16 shrink-0 items-center border-b px-4 lg:px-6">
        {back}
        <Head entry={entry} id={headingId} />
      </div>
      <div ref={evidence} data-evidence tabIndex={0} className="relative flex-1 overflow-y-auto outline-none">
        <div className="space-y-4 p-4 lg:px-6">
          <Evidence entry={entry} />
        </div>
      </div>
      <div className="border-t bg-page px-4 py-2 lg:px-6">
        <Decide {...decide} />
      </div>
    </article>
  );
}

/** An entry on its item's page. It keeps its height, so that nothing below it moves. */
export function EntryCard({ card, list }: { card: Card; list: Cards }): ReactNode {
  const { entry, isGone } = card;
  const headingId = useId();
  const ref = useRef<HTMLElement>(null);
  const successor = successorOf(list.cards, card);

  function dismiss(): void {
    // The focus goes to the next card itself, where no key decides anything.
    const next = ref.current?.nextElementSibling;
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    list.dismiss(card);
  }

  return (
    <article
      aria-labelledby={headingId}
      ref={ref}
      tabIndex={-1}
      data-row
      className={clsx("card scroll-mt-12", isGone ? "border-dashed border-edge" : "shadow-xs")}
    >
      <div className="flex h-16 items-center gap-2 border-b px-4">
        <Head entry={entry} id={headingId} />
        {/* In the top corner, so that what comes under the pointer next is the same corner of the next card. */}
        {isGone && <Button onClick={({ detail }) => detail < 2 && dismiss()}>Dismiss</Button>}
      </div>
      <Steady isOn={!entry.step}>
        <div
          data-evidence
          tabIndex={0}
          className={clsx("relative -outline-offset-2", entry.step && "h-[60dvh] overflow-y-auto")}
        >
          <div className="space-y-4 p-4">
            <Evidence entry={entry} />
          </div>
        </div>
      </Steady>
      <div className="sticky bottom-14 z-2 rounded-b-lg border-t bg-page px-4 py-2 md:bottom-0">
        <Decide card={card} successor={successor} onAnswered={(verb) => list.noteAnswer(card, verb)} />
      </div>
    </article>
  );
}

function Head({ entry, id }: { entry: EntryView; id: string }): ReactNode {
  const { item, kind, risk } = entry;
  const { icon: Icon, tone } = KINDS[kind];
  return (
    <div className="min-w-0 flex-1 space-y-0.5">
      <div className="flex items-center gap-1.5">
        <h2 id={id} title={titleOf(entry)} className="flex-1 truncate text-[15px] font-semibold">
          {item ? (
            <Link href={itemHref(item.id)} prefetch={false} className="hover:underline">
              {item.title}
            </Link>
          ) : (
            titleOf(entry)
          )}
        </h2>
        <span className={clsx("flex", risk && kind === "approval" && "max-sm:hidden")}>
          <Badge tone={tone}>
            <Icon className="size-3" />
            {words(kind)}
          </Badge>
        </span>
        {risk && kind === "approval" && <RiskBadge risk={risk} />}
      </div>
      <Facts className="h-4 overflow-hidden">
        {item?.url && <OutLink href={item.url}>{itemName(item)}</OutLink>}
        {item && <PullLink item={item} />}
        {item && kind !== "approval" && (
          <span>
            {dollars(item.usd)} in {counted(item.runs, "run")}
          </span>
        )}
        <When at={entry.since} />
      </Facts>
    </div>
  );
}
