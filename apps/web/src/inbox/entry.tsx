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

export function Entry({ entry }: { entry: EntryView }): ReactNode {
  const { item, kind, risk } = entry;
  const { icon: Icon, tone } = KINDS[kind];
  const headingId = useId();
  return (
    <article aria-labelledby={headingId} className="card shadow-xs">
      <div className="space-y-1.5 border-b px-4 py-3">
        <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1.5">
          <h3 id={headingId} className="min-w-0 text-[15px] font-semibold">
            {item ? (
              <Link href={itemHref(item.id)} prefetch={false} className="hover:underline">
                {item.title}
              </Link>
            ) : (
              subjectOf(entry)
            )}
          </h3>
          <span className="flex gap-1.5">
            <Badge tone={tone}>
              <Icon className="size-3" />
              {words(kind)}
            </Badge>
            {risk && kind === "approval" && <RiskBadge risk={risk} />}
          </span>
        </div>
        <Facts>
          {item && <OutLink href={item.url}>{itemName(item)}</OutLink>}
          {item?.pullUrl && <OutLink href={item.pullUrl}>Pull request #{item.pull}</OutLink>}
          {item && (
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
