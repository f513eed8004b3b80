"use client";
import type { AgentStanding, ItemSummary, Outputs } from "@checkweigh/api";
import { Bot } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useAnswer } from "@/inbox/use-answer";
import { VerbButtons } from "@/inbox/verb-buttons";
import { itemHref, itemName } from "@/item/address";
import { Standing } from "@/item/standing";
import { RunFacts } from "@/runs/run-facts";
import { Transcript } from "@/runs/transcript";
import { useMayOperate } from "@/shell/role";
import { compact, counted, dollars, words } from "@/text/format";
import { Badge, Pulse, type Tone } from "@/ui/badge";
import { Facts } from "@/ui/layout";
import { OrderButton } from "./order-button";

const LOOKS: Record<AgentStanding, { tone: Tone; meaning: string }> = {
  free: { tone: "plain", meaning: "It takes the next item in the queue." },
  working: { tone: "accent", meaning: "It has an item." },
  pausing: { tone: "warn", meaning: "It gives up its item after the current step." },
  paused: { tone: "warn", meaning: "It takes no item until it is resumed." },
  draining: { tone: "warn", meaning: "It finishes its item, and takes no other." },
  drained: { tone: "warn", meaning: "It has finished, and takes no item until it is resumed." },
  retiring: { tone: "plain", meaning: "The fleet has shrunk, so this item is its last." },
};

export function Agent({
  agent: { id, status, standing, item, run },
}: {
  agent: Outputs["agents"]["list"][number];
}): ReactNode {
  return (
    <section aria-label={id} className="card">
      <div className="flex min-h-14 flex-wrap items-center gap-2.5 px-4 py-2">
        <Bot className="size-4 text-soft" />
        <h2 className="font-semibold">{id}</h2>
        <Badge tone={LOOKS[standing].tone} title={LOOKS[standing].meaning}>
          {item && <Pulse />}
          {words(standing)}
        </Badge>
        <div className="ml-auto flex gap-2">
          {status === "active" && item && (
            <OrderButton title="Finish this item, and take no other" order={{ do: "drainAgent", agent: id }}>
              Drain
            </OrderButton>
          )}
          {status === "active" && (
            <OrderButton
              title="Give up any item after the current step, and take no other"
              order={{ do: "pauseAgent", agent: id }}
            >
              Pause
            </OrderButton>
          )}
          {(status === "paused" || status === "draining") && (
            <OrderButton order={{ do: "resumeAgent", agent: id }}>Resume</OrderButton>
          )}
          {item && <Stop key={item.id} item={item} />}
        </div>
      </div>
      {item && (
        <div className="space-y-3 border-t p-4">
          <div className="space-y-1">
            <Link href={itemHref(item.id)} prefetch={false} className="block font-medium hover:underline">
              {item.title}
            </Link>
            <Facts>
              <span>{itemName(item)}</span>
              <span>
                {dollars(item.usd)} so far, in {counted(item.runs, "run")}
              </span>
              {item.tokens > 0 && <span>{compact(item.tokens)} tokens</span>}
            </Facts>
          </div>
          <Standing item={item} />
          {run && <RunFacts run={run} />}
          {run && <Transcript key={run.id} run={run.id} isRunning={run.endedAt === null} />}
        </div>
      )}
    </section>
  );
}

function Stop({ item }: { item: ItemSummary }): ReactNode {
  const { isBusy, answer } = useAnswer(item.id, itemName(item));
  return useMayOperate() && <VerbButtons verbs={["stop"]} disabled={isBusy} onPick={answer} />;
}
