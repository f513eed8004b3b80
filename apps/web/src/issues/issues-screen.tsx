"use client";
import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { CircleDot, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { PAGED, trpc } from "@/live/trpc";
import { words } from "@/text/format";
import { Choices } from "@/ui/choices";
import { Code, Empty } from "@/ui/empty";
import { Rows, Screen } from "@/ui/layout";
import { SearchBox } from "@/ui/search-box";
import { Loaded, More } from "@/ui/states";
import { useUrlParam } from "@/ui/use-url-param";
import { ItemRow } from "./item-row";
import { nestPhases } from "./nest";

export function IssuesScreen(): ReactNode {
  const [stage, setStage] = useUrlParam("stage");
  const [search, setSearch] = useUrlParam("q");
  const { data: stages = [] } = useQuery(trpc.items.stages.queryOptions());
  const query = useInfiniteQuery(
    trpc.items.list.infiniteQueryOptions({ stage, search }, { ...PAGED, placeholderData: keepPreviousData }),
  );
  const items = query.data?.pages.flatMap(({ rows }) => rows) ?? [];
  const all = { stage: "", count: stages.reduce((sum, { count }) => sum + count, 0) };
  const options = [all, ...stages].map(({ stage: value, count }) => ({
    value,
    text: (
      <>
        {words(value || "all")} {count > 0 && <span className="text-xs text-soft tabular-nums">{count}</span>}
      </>
    ),
  }));

  return (
    <Screen title="Issues" lead="Where each one is, and why it waits.">
      <div className="space-y-3">
        <SearchBox label="Search by title or number" value={search} onSearch={setSearch} />
        <Choices label="Stage" options={options} chosen={stage} onChoose={setStage} />
        <Loaded query={query} rows={5}>
          {() =>
            items.length === 0 ? (
              <NoItems isFiltered={Boolean(stage || search)} />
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
      </div>
    </Screen>
  );
}

function NoItems({ isFiltered }: { isFiltered: boolean }): ReactNode {
  if (isFiltered)
    return (
      <Empty icon={SearchX} title="No issue matches">
        Try another stage, or fewer words.
      </Empty>
    );
  return (
    <Empty icon={CircleDot} title="No issues yet">
      On GitHub, add the label <Code>route:ready</Code> to an issue, or comment <Code>/lfg</Code>.
    </Empty>
  );
}
