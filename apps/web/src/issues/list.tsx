"use client";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { CircleDot, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { PAGED, trpc } from "@/live/trpc";
import { ForgeName } from "@/shell/forge";
import { Code, Empty } from "@/ui/empty";
import { Rows } from "@/ui/layout";
import { Loaded, More } from "@/ui/states";
import { ItemRow } from "./item-row";
import { nestPhases } from "./nest";
import type { IssueFilter } from "./standing-filter";

export function List(filter: IssueFilter): ReactNode {
  const query = useInfiniteQuery(
    trpc.items.list.infiniteQueryOptions(filter, { ...PAGED, placeholderData: keepPreviousData }),
  );
  const items = query.data?.pages.flatMap(({ rows }) => rows) ?? [];
  return (
    <>
      <Loaded query={query} rows={5}>
        {() =>
          items.length === 0 ? (
            <NoItems isFiltered={Boolean(filter.standing || filter.search || filter.repo)} />
          ) : (
            <Rows>
              {nestPhases(items).map((row) => (
                <ItemRow key={row.item.id} {...row} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      <More query={query} />
    </>
  );
}

function NoItems({ isFiltered }: { isFiltered: boolean }): ReactNode {
  if (isFiltered)
    return (
      <Empty icon={SearchX} title="No issue matches">
        Try another filter, or fewer words.
      </Empty>
    );
  return (
    <Empty icon={CircleDot} title="No issues yet">
      Start one from here. Or on <ForgeName />, add the ready label (<Code>route:ready</Code> by default) or
      comment <Code>/lfg</Code>.
    </Empty>
  );
}
