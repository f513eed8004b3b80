"use client";
import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { CircleDot, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { PAGED, trpc } from "@/live/trpc";
import { words } from "@/text/format";
import { Choices } from "@/ui/choices";
import { Code, Empty } from "@/ui/empty";
import { Rows } from "@/ui/layout";
import { Loaded, More } from "@/ui/states";
import { useUrlParam } from "@/ui/use-url-param";
import { ItemRow } from "./item-row";
import { nestPhases } from "./nest";

export function List({ search, repo }: { search: string; repo: string }): ReactNode {
  const [stage, setStage] = useUrlParam("stage");
  const { data: stages = [] } = useQuery(trpc.items.stages.queryOptions({ repo }));
  const query = useInfiniteQuery(
    trpc.items.list.infiniteQueryOptions(
      { stages: stage ? [stage] : [], search, repo },
      { ...PAGED, placeholderData: keepPreviousData },
    ),
  );
  const items = query.data?.pages.flatMap(({ rows }) => rows) ?? [];
  const all = { stage: "", count: stages.reduce((sum, { count }) => sum + count, 0) };
  const options = [all, ...stages.filter((one) => one.count > 0 || one.stage === stage)].map(
    ({ stage: value, count }) => ({
      value,
      text: (
        <>
          {words(value || "all")} <span className="text-xs text-soft tabular-nums">{count}</span>
        </>
      ),
    }),
  );

  return (
    <>
      <Choices label="Stage" options={options} chosen={stage} onChoose={setStage} />
      <Loaded query={query} rows={5}>
        {() =>
          items.length === 0 ? (
            <NoItems isFiltered={Boolean(stage || search || repo)} />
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
      Start one from here. Or on GitHub, add the label <Code>route:ready</Code> or comment <Code>/lfg</Code>.
    </Empty>
  );
}
