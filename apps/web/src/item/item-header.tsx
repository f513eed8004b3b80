"use client";
import type { Outputs } from "@checkweigh/api";
import { ChevronRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useAnswer } from "@/inbox/use-answer";
import { VerbButtons } from "@/inbox/verb-buttons";
import { ForgeName } from "@/shell/forge";
import { compact, counted, dollars, words } from "@/text/format";
import { When } from "@/text/time";
import { OutLink } from "@/ui/button";
import { Facts } from "@/ui/layout";
import { itemHref, itemName } from "./address";
import { StageTrack } from "./stage-track";
import { Standing, StandingBadge, toneOf } from "./standing";
import { PullLink } from "./pull-link";

/** Where the kinds that are not listed among the issues are found. */
const LISTS: Record<string, [href: string, name: string]> = {
  train: ["/trains", "Train"],
  revert: ["/plans", "Plans"],
};

export function ItemHeader({ item }: { item: Outputs["items"]["get"] }): ReactNode {
  const { isBusy, answer } = useAnswer(item.id, itemName(item));
  const [listHref, listName] = LISTS[item.kind] ?? ["/issues", "Issues"];
  return (
    <header className="space-y-4">
      <div className="space-y-2">
        <p className="flex items-center gap-1 text-[13px] text-soft">
          <Link href={listHref} className="hover:text-ink">
            {listName}
          </Link>
          <ChevronRight className="size-3.5" />
          {itemName(item)}
        </p>
        <div className="flex flex-wrap items-start justify-between gap-3">
          <h1 className="min-w-0 flex-1 basis-80 text-xl font-semibold tracking-tight">{item.title}</h1>
          <VerbButtons verbs={item.verbs} primary="retry" disabled={isBusy} onPick={answer} />
        </div>
        <Facts>
          <StandingBadge item={item} />
          {item.parent && (
            <Link href={itemHref(`issue:${item.repo}:${item.parent}`)} className="underline hover:text-ink">
              Phase of #{item.parent}
            </Link>
          )}
          {item.agent && (
            <Link href="/agents" className="underline hover:text-ink">
              {item.agent}
            </Link>
          )}
          {item.branch && (
            <span>
              Branch <code>{item.branch}</code>
            </span>
          )}
          <span>
            {dollars(item.usd)} in {counted(item.runs, "run")}
          </span>
          {item.tokens > 0 && <span>{compact(item.tokens)} tokens</span>}
          <span>
            Started <When at={item.startedAt} />
          </span>
          {!LISTS[item.kind] && item.url && item.pull !== item.number && (
            <OutLink href={item.url}>
              {words(item.kind)} on <ForgeName />
            </OutLink>
          )}
          <PullLink item={item} />
          {item.workflowUrl && <OutLink href={item.workflowUrl}>Workflow in Temporal</OutLink>}
        </Facts>
      </div>
      {(item.track.length > 0 || !item.outcome) && (
        <div className="card space-y-3 p-4">
          <StageTrack track={item.track} tone={toneOf(item)} />
          <Standing item={item} />
        </div>
      )}
    </header>
  );
}
