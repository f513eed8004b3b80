import type { EntryView } from "@checkweigh/api";
import type { InboxKind } from "@checkweigh/domain";
import {
  FileText,
  Hourglass,
  MessageCircleQuestion,
  ShieldCheck,
  TriangleAlert,
  type LucideIcon,
} from "lucide-react";
import Link from "next/link";
import { useId, type ReactNode } from "react";
import { itemHref, itemName } from "@/item/address";
import { counted, dollars, words } from "@/text/format";
import { When } from "@/text/time";
import { Badge, RiskBadge, type Tone } from "@/ui/badge";
import { OutLink } from "@/ui/button";
import { Facts } from "@/ui/layout";
import type { Selection } from "@/ui/use-selection";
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
  entry: EntryView;
  isLinked?: boolean;
  /** Given if it can be approved together with others. */
  selection?: Selection<string>;
}

export function Entry({ entry, isLinked, selection }: Props): ReactNode {
  const { item, kind, risk } = entry;
  const { icon: Icon, tone } = KINDS[kind];
  const headingId = useId();
  return (
    <article
      aria-labelledby={headingId}
      id={entry.id}
      aria-current={isLinked || undefined}
      tabIndex={-1}
      data-row
      className="card scroll-mt-24 shadow-xs aria-[current]:border-accent aria-[current]:ring-3 aria-[current]:ring-accent/25"
    >
      <div className="space-y-1.5 border-b px-4 py-3">
        <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1.5">
          <div className="flex min-w-0 items-center gap-3">
            {selection && (
              <input
                type="checkbox"
                aria-label={`Select ${subjectOf(entry)}`}
                checked={selection.chosen.includes(entry.id)}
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
          <span className="flex gap-1.5">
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
          <When at={entry.since} />
        </Facts>
      </div>
      <div className="space-y-4 p-4">
        <Evidence entry={entry} />
      </div>
      <div className="rounded-b-lg border-t bg-page/60 px-4 py-3">
        <Decide entry={entry} subject={subjectOf(entry)} />
      </div>
    </article>
  );
}
