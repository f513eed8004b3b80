"use client";
import type { Risk, StepStatus } from "@checkweigh/domain";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Scale, SearchX } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { itemHref, itemName } from "@/item/address";
import { PAGED, trpc } from "@/live/trpc";
import { Receipt } from "@/steps/receipt";
import { STEP_STATUSES } from "@/steps/status";
import { StepRow } from "@/steps/step-row";
import { words } from "@/text/format";
import { RISK_LOOKS } from "@/ui/badge";
import { Empty } from "@/ui/empty";
import { Rows } from "@/ui/layout";
import { SearchBox } from "@/ui/search-box";
import { Loaded, More } from "@/ui/states";
import { useUrlParam } from "@/ui/use-url-param";

export function Steps(): ReactNode {
  const [search, setSearch] = useUrlParam("q");
  const [status, statusSelect] = useFilter("status", Object.keys(STEP_STATUSES) as StepStatus[]);
  const [risk, riskSelect] = useFilter("risk", Object.keys(RISK_LOOKS) as Risk[]);
  const query = useInfiniteQuery(
    trpc.steps.list.infiniteQueryOptions(
      { search, status, risk },
      { ...PAGED, placeholderData: keepPreviousData },
    ),
  );
  const steps = query.data?.pages.flatMap(({ rows }) => rows) ?? [];
  return (
    <>
      <div className="flex flex-wrap gap-2">
        <SearchBox label="Search steps" value={search} onSearch={setSearch} />
        <div className="flex gap-2">
          {statusSelect}
          {riskSelect}
        </div>
      </div>
      <Loaded query={query} rows={5}>
        {() =>
          steps.length === 0 ? (
            <NoSteps isFiltered={Boolean(search || status || risk)} />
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

function NoSteps({ isFiltered }: { isFiltered: boolean }): ReactNode {
  if (isFiltered)
    return (
      <Empty icon={SearchX} title="No step matches">
        Try another filter, or fewer words.
      </Empty>
    );
  return (
    <Empty icon={Scale} title="No steps yet">
      Each step appears here with its prediction.
    </Empty>
  );
}
