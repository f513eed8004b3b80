"use client";
import type { Risk, StepStatus } from "@checkweigh/domain";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Scale, SearchX } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { itemHref, itemName } from "@/item/address";
import { PAGED, trpc } from "@/live/trpc";
import { words } from "@/text/format";
import { RISK_LOOKS } from "@/ui/badge";
import { Empty } from "@/ui/empty";
import { Rows } from "@/ui/layout";
import { SearchBox } from "@/ui/search-box";
import { Loaded, More } from "@/ui/states";
import { useUrlParam } from "@/ui/use-url-param";
import { Receipt } from "./receipt";
import { StepRow } from "./step-row";

/** The steps that have one of these statuses, with search and filters kept in the URL. */
export function StepList({ noun, statuses }: { noun: string; statuses: StepStatus[] }): ReactNode {
  const [search, setSearch] = useUrlParam("q");
  const [status, statusSelect] = useFilter("status", statuses);
  const [risk, riskSelect] = useFilter("risk", Object.keys(RISK_LOOKS) as Risk[]);
  const query = useInfiniteQuery(
    trpc.steps.list.infiniteQueryOptions(
      { search, statuses: status ? [status] : statuses, risk },
      { ...PAGED, placeholderData: keepPreviousData },
    ),
  );
  const steps = query.data?.pages.flatMap(({ rows }) => rows) ?? [];
  return (
    <>
      <div className="flex flex-wrap gap-2">
        <SearchBox label={`Search ${noun}s`} value={search} onSearch={setSearch} />
        <div className="flex gap-2">
          {statusSelect}
          {riskSelect}
        </div>
      </div>
      <Loaded query={query} rows={5}>
        {() =>
          steps.length === 0 ? (
            <NoSteps noun={noun} isFiltered={Boolean(search || status || risk)} />
          ) : (
            <Rows>
              {steps.map((step) => (
                <li key={step.id}>
                  <StepRow step={step} detail={`${itemName(step)} · ${step.title}`}>
                    <Receipt
                      id={step.id}
                      links={
                        <Link href={itemHref(step.item, step.id)} className="underline hover:text-ink">
                          See it in its timeline
                        </Link>
                      }
                    />
                  </StepRow>
                </li>
              ))}
            </Rows>
          )
        }
      </Loaded>
      <More query={query} />
    </>
  );
}

function useFilter<Value extends string>(name: string, values: Value[]): [Value | undefined, ReactNode] {
  const [wanted, set] = useUrlParam(name);
  const chosen = values.find((value) => value === wanted.toLowerCase());
  return [
    chosen,
    <select
      key={name}
      aria-label={words(name)}
      value={chosen ?? ""}
      onChange={({ target }) => set(target.value)}
      className="field"
    >
      <option value="">Any {name}</option>
      {values.map((value) => (
        <option key={value} value={value}>
          {words(value)}
        </option>
      ))}
    </select>,
  ];
}

function NoSteps({ noun, isFiltered }: { noun: string; isFiltered: boolean }): ReactNode {
  if (isFiltered)
    return (
      <Empty icon={SearchX} title={`No ${noun} matches`}>
        Try another filter, or fewer words.
      </Empty>
    );
  return (
    <Empty icon={Scale} title={`No ${noun}s yet`}>
      They appear here once an issue is started.
    </Empty>
  );
}
