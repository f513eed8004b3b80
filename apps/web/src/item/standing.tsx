import type { ItemSummary } from "@checkweigh/api";
import { Clock, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { words } from "@/text/format";
import { Deadline, Elapsed } from "@/text/time";
import { Badge, Pulse } from "@/ui/badge";

export function StageBadge({ item: { stage, outcome, isHeld } }: { item: ItemSummary }): ReactNode {
  if (outcome)
    return (
      <Badge tone={outcome === "merged" || outcome === "completed" ? "good" : "plain"}>
        {words(outcome)}
      </Badge>
    );
  return isHeld ? <Badge tone="bad">Held</Badge> : <Badge tone="accent">{words(stage)}</Badge>;
}

/** Why the item waits and until when, or else what it is doing. */
export function Standing({ item, isBrief }: { item: ItemSummary; isBrief?: boolean }): ReactNode {
  if (item.outcome) return null;
  const Icon = item.isHeld ? TriangleAlert : Clock;
  const text =
    item.waitSummary?.replace(/\.$/, "") ??
    item.activity ??
    (item.isHeld ? "Held" : "Planning the next step");
  return (
    <span className="flex min-w-0 gap-1.5 text-[13px]">
      <span className="flex h-5 w-3.5 shrink-0 items-center justify-center text-accent">
        {item.waitSummary || item.isHeld ? (
          <Icon className={item.isHeld ? "size-3.5 text-bad" : "size-3.5 text-soft"} />
        ) : (
          <Pulse />
        )}
      </span>
      <span className={isBrief ? "line-clamp-2 min-w-0 leading-5" : "line-clamp-6 min-w-0 leading-5"}>
        {item.waitReason === "question" && "Asks: "}
        {text}
        <span className="text-soft">
          {item.waitSince && (
            <>
              {" "}
              · waiting <Elapsed from={item.waitSince} />
            </>
          )}
          {item.waitDeadline && (
            <>
              {" "}
              · <Deadline at={item.waitDeadline} />
            </>
          )}
        </span>
      </span>
    </span>
  );
}
