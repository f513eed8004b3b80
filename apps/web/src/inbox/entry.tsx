import type { EntryView } from "@checkweigh/api";
import type { InboxKind } from "@checkweigh/domain";
import { clsx } from "clsx";
import {
  FileText,
  Hourglass,
  MessageCircleQuestion,
  ShieldCheck,
  TriangleAlert,
  type LucideIcon,
} from "lucide-react";
import Link from "next/link";
import { useId, useRef, type ReactNode } from "react";
import { itemHref, itemName } from "@/item/address";
import { counted, dollars, words } from "@/text/format";
import { When } from "@/text/time";
import { Badge, RiskBadge, type Tone } from "@/ui/badge";
import { Button, OutLink } from "@/ui/button";
import { Facts } from "@/ui/layout";
import { Steady } from "@/ui/steady";
import type { Selection } from "@/ui/use-selection";
import type { Card } from "./cards";
import { Decide } from "./decide";
import { Evidence } from "./evidence";

const KINDS: Record<InboxKind, { icon: LucideIcon; tone: Tone }> = {
  approval: { icon: ShieldCheck, tone: "accent" },
  diverged: { icon: TriangleAlert, tone: "bad" },
  question: { icon: MessageCircleQuestion, tone: "warn" },
  proposal: { icon: FileText, tone: "accent" },
  stuck: { icon: Hourglass, tone: "warn" },
};

export function subjectOf({ item, repo }: EntryView): string {
  return item ? itemName(item) : (repo ?? "All repositories");
}

interface Props {
  card: Card;
  onDismiss(card: Card): void;
  isLinked?: boolean;
  /** Given if it can be approved together with others. */
  selection?: Selection<string>;
}

export function Entry({ card, onDismiss, isLinked, selection }: Props): ReactNode {
  const { entry, isGone } = card;
  const { item, kind, risk } = entry;
  const { icon: Icon, tone } = KINDS[kind];
  const headingId = useId();
  const ref = useRef<HTMLElement>(null);

  function dismiss(): void {
    // The focus goes to the next card itself, where no key decides anything.
    const next = ref.current?.nextElementSibling;
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    onDismiss(card);
  }

  return (
    <article
      aria-labelledby={headingId}
      ref={ref}
      id={isGone ? undefined : entry.id}
      aria-current={isLinked || undefined}
      tabIndex={-1}
      data-row
      className={clsx(
        "card relative scroll-mt-28 aria-[current]:border-accent aria-[current]:ring-3 aria-[current]:ring-accent/25",
        isGone ? "border-dashed border-edge bg-page" : "shadow-xs",
      )}
    >
      {/* In the top corner, so that what comes under the pointer next is the same corner of the next card. */}
      {isGone && (
        <div className="absolute top-1 right-2 z-1 flex items-center gap-2 sm:top-2">
          <Badge>Inactive</Badge>
          <Button onClick={({ detail }) => detail < 2 && dismiss()}>Dismiss</Button>
        </div>
      )}
      <Steady>
        <div className="space-y-1.5 border-b px-4 py-3">
          <div className="flex justify-between gap-x-4 gap-y-2 max-sm:flex-col-reverse sm:items-start">
            <div className="flex min-w-0 items-center gap-3">
              {selection && (
                <input
                  type="checkbox"
                  aria-label={`Select ${subjectOf(entry)}`}
                  checked={!isGone && selection.chosen.includes(entry.id)}
                  disabled={isGone}
                  onChange={() => selection.toggle(entry.id)}
                  className="tick"
                />
              )}
              <h3 id={headingId} className="min-w-0 text-[15px] font-semibold">
                {item ? (
                  <Link href={itemHref(item.id)} prefetch={false} className="hover:underline">
                    {item.title}
                  </Link>
                ) : (
                  subjectOf(entry)
                )}
              </h3>
            </div>
            <span
              className={clsx("flex shrink-0 gap-1.5 sm:min-w-36 sm:justify-end", isGone && "sm:invisible")}
            >
              <Badge tone={tone}>
                <Icon className="size-3" />
                {words(kind)}
              </Badge>
              {risk && kind === "approval" && <RiskBadge risk={risk} />}
            </span>
          </div>
          <Facts>
            {item?.url && <OutLink href={item.url}>{itemName(item)}</OutLink>}
            {item?.pullUrl && <OutLink href={item.pullUrl}>Pull request #{item.pull}</OutLink>}
            {item && kind !== "approval" && (
              <span>
                {dollars(item.usd)} in {counted(item.runs, "run")}
              </span>
            )}
            <span className="w-14">
              <When at={entry.since} />
            </span>
          </Facts>
        </div>
        <div className="space-y-4 p-4">
          <Evidence entry={entry} />
        </div>
      </Steady>
      <div className="rounded-b-lg border-t bg-page/60 px-4 py-3">
        <Decide card={card} subject={subjectOf(entry)} />
      </div>
    </article>
  );
}
