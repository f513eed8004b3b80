"use client";
import type { ItemSummary, Outputs } from "@checkweigh/api";
import { useQuery } from "@tanstack/react-query";
import { TrainFront } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { PauseBanner, usePause } from "@/inbox/pause-note";
import { ItemRow } from "@/issues/item-row";
import { itemHref } from "@/item/address";
import { Standing, StandingBadge } from "@/item/standing";
import { PullLink } from "@/item/pull-link";
import { client, trpc } from "@/live/trpc";
import { useMayOperate } from "@/shell/role";
import { counted } from "@/text/format";
import { When } from "@/text/time";
import { Button } from "@/ui/button";
import { Code, Empty } from "@/ui/empty";
import { Facts, Screen, Section } from "@/ui/layout";
import { Loaded } from "@/ui/states";
import { toast } from "@/ui/toasts";
import { useAction } from "@/ui/use-action";
import { Consist } from "./consist";

export function TrainScreen(): ReactNode {
  const query = useQuery(trpc.trains.list.queryOptions());
  return (
    <Screen title="Train" lead="Landed, green issues, tested and merged together as one pull request.">
      <PauseBanner>No train leaves or merges until it is resumed.</PauseBanner>
      <Loaded query={query}>
        {({ waiting, trains }) => (
          <>
            <Section title="Waiting to board">
              {waiting.length === 0 && (
                <Empty icon={TrainFront} title="No issue waits">
                  With <Code>delivery: train</Code> in <Code>.checkweigh.yml</Code>, an issue waits here once
                  its checks pass.
                </Empty>
              )}
              {[...new Set(waiting.map(({ repo }) => repo))].map((repo) => (
                <Platform
                  key={repo}
                  repo={repo}
                  items={waiting.filter((item) => item.repo === repo)}
                  isBlocked={trains.some(({ item }) => item.repo === repo && !item.outcome)}
                />
              ))}
            </Section>
            {trains.length > 0 && (
              <Section title="Latest trains">
                {trains.map((train) => (
                  <Train key={train.item.id} {...train} />
                ))}
              </Section>
            )}
          </>
        )}
      </Loaded>
    </Screen>
  );
}

function Platform({
  repo,
  items,
  isBlocked,
}: {
  repo: string;
  items: ItemSummary[];
  isBlocked: boolean;
}): ReactNode {
  const { isBusy, act } = useAction();
  const isPaused = usePause(repo) !== null;
  async function send(): Promise<void> {
    const { refusal } = await client.trains.send.mutate({ repo });
    toast(refusal ? "refused" : "done", refusal ?? `Sent the train: ${repo}`);
  }
  return (
    <div className="card overflow-hidden">
      <div className="flex min-h-12 flex-wrap items-center gap-x-3 border-b bg-page/60 px-4 py-2">
        <h3 className="font-semibold">{repo}</h3>
        <span className="flex-1 text-xs text-soft">
          {counted(items.length, "issue")}
          {isBlocked && ", for the train after the one under way"}
        </span>
        {useMayOperate() && (
          <Button look="primary" disabled={isBusy || isBlocked || isPaused} onClick={() => act(send)}>
            Send the train
          </Button>
        )}
      </div>
      <ul className="divide-y">
        {items.map((item) => (
          <ItemRow key={item.id} item={item} />
        ))}
      </ul>
    </div>
  );
}

function Train({ item, ...consist }: Outputs["trains"]["list"]["trains"][number]): ReactNode {
  return (
    <article aria-label={item.title} className="card space-y-4 p-4">
      <div className="space-y-1.5">
        <div className="flex items-center justify-between gap-3">
          <h3 className="text-[15px] font-semibold">
            <Link href={itemHref(item.id)} prefetch={false} data-row className="hover:underline">
              {item.title}
            </Link>
          </h3>
          <StandingBadge item={item} />
        </div>
        <Facts>
          <span>{item.repo}</span>
          <PullLink item={item} />
          <span>
            Left <When at={item.startedAt} />
          </span>
        </Facts>
        <Standing item={item} />
      </div>
      <Consist repo={item.repo} {...consist} />
    </article>
  );
}
