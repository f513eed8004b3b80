"use client";
import type { ItemSummary } from "@checkweigh/api";
import type { IssueStage } from "@checkweigh/domain";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { itemHref, itemName } from "@/item/address";
import { Standing, StandingBadge } from "@/item/standing";
import { PAGED, trpc } from "@/live/trpc";
import { dollars } from "@/text/format";
import { Facts } from "@/ui/layout";
import { Loaded, More } from "@/ui/states";
import type { IssueFilter } from "./standing-filter";

const COLUMNS: Record<string, IssueStage[]> = {
  Planning: ["backlog", "triage", "proposing"],
  Ready: ["ready"],
  Working: ["assigned", "working", "phases"],
  "In review": ["landed", "bundled"],
  Finished: ["merged", "closed"],
};

export function Board(filter: IssueFilter): ReactNode {
  return (
    <div
      role="group"
      aria-label="Board"
      tabIndex={0}
      data-wide
      className="relative flex flex-col gap-2 md:flex-row md:overflow-x-auto md:pb-2"
    >
      {Object.entries(COLUMNS).map(([name, stages]) => (
        <Column key={name} name={name} stages={stages} {...filter} />
      ))}
    </div>
  );
}

function Column({ name, ...filter }: IssueFilter & { name: string; stages: string[] }): ReactNode {
  const query = useInfiniteQuery(
    trpc.items.list.infiniteQueryOptions(filter, { ...PAGED, placeholderData: keepPreviousData }),
  );
  const items = query.data?.pages.flatMap(({ rows }) => rows) ?? [];
  return (
    <section
      aria-label={name}
      className={clsx(
        "space-y-2 rounded-lg bg-well p-2 md:min-h-64",
        items.length > 0 ? "md:min-w-52 md:flex-3" : "md:min-w-28 md:flex-1",
      )}
    >
      <h2 className="flex gap-2 px-1 py-0.5 text-[13px] font-semibold">
        {name}
        <span className="font-normal text-soft tabular-nums">
          {query.data && items.length}
          {query.hasNextPage && "+"}
        </span>
      </h2>
      <Loaded query={query} rows={1}>
        {() => items.map((item) => <Card key={item.id} item={item} />)}
      </Loaded>
      <More query={query} />
    </section>
  );
}

function Card({ item }: { item: ItemSummary }): ReactNode {
  return (
    <Link
      href={itemHref(item.id)}
      prefetch={false}
      data-row
      className="card block space-y-1.5 p-3 shadow-xs hover:border-edge"
    >
      <p className="truncate text-xs text-soft">
        {itemName(item)}
        {item.parent && ` · phase of #${item.parent}`}
      </p>
      <p className="line-clamp-3 text-[13px] font-medium">{item.title}</p>
      <div className="text-soft">
        <Standing item={item} />
      </div>
      <Facts>
        <StandingBadge item={item} />
        {item.agent && <span>{item.agent}</span>}
        <span className="ml-auto tabular-nums">{dollars(item.usd)}</span>
      </Facts>
    </Link>
  );
}
