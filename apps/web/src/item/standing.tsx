import type { ItemSummary } from "@checkweigh/api";
import type { Halt } from "@checkweigh/domain";
import { Clock, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { words } from "@/text/format";
import { InlineMarkdown } from "@/text/markdown";
import { Deadline, Elapsed } from "@/text/time";
import { Told } from "@/text/told";
import { Badge, Pulse, type Tone } from "@/ui/badge";

const HALT_TONES: Record<Halt, Tone> = {
  held: "bad",
  stuck: "warn",
  asking: "warn",
  stopped: "warn",
  rejected: "warn",
  paused: "warn",
  shadow: "plain",
};

const TONES: Partial<Record<string, Tone>> = {
  ...HALT_TONES,
  merged: "good",
  completed: "good",
};

/** Only an item that is moving through its stages has the accent. */
export function toneOf({ standing, stage }: ItemSummary): Tone {
  return TONES[standing] ?? (standing === stage ? "accent" : "plain");
}

export function StandingBadge({ item }: { item: ItemSummary }): ReactNode {
  return <Badge tone={toneOf(item)}>{words(item.standing)}</Badge>;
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
        {item.waitReason === "question" ? (
          <>
            Asks: <InlineMarkdown>{text}</InlineMarkdown>
          </>
        ) : (
          <Told isOneLine={isBrief}>{text}</Told>
        )}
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
