"use client";
import type { ListedStep } from "@checkweigh/api";
import type { Risk, StepResult } from "@checkweigh/domain";
import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Scale, SearchX } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { itemHref, itemName } from "@/item/address";
import { PAGED, trpc } from "@/live/trpc";
import { words } from "@/text/format";
import { RISK_LOOKS } from "@/ui/badge";
import { Empty } from "@/ui/empty";
import { Rows, Section } from "@/ui/layout";
import { SearchBox } from "@/ui/search-box";
import { Loaded, More } from "@/ui/states";
import { useUrlParam } from "@/ui/use-url-param";
import { Receipt } from "./receipt";
import { StepRow } from "./step-row";
import { useLinkedStep } from "./use-linked-step";

/** The steps that have one of these statuses, with search and filters kept in the URL. */
export function StepList({ noun, statuses }: { noun: string; statuses: StepResult[] }): ReactNode {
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
  const { linked, isShown } = useLinkedStep(steps);
  return (
    <>
      <div className="flex flex-wrap gap-2">
        <SearchBox label={`Search ${noun}s`} value={search} onSearch={setSearch} />
        <div className="flex gap-2">
          {statusSelect}
          {riskSelect}
        </div>
      </div>
      {linked && query.data && !isShown && <LinkedStep id={linked} />}
      <Loaded query={query} rows={5}>
        {() =>
          steps.length === 0 ? (
            <NoSteps noun={noun} isFiltered={Boolean(search || status || risk)} />
          ) : (
            <Rows>
              {steps.map((step) => (
                <ListedRow key={step.id} step={step} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      <More query={query} />
    </>
  );
}

function ListedRow({ step }: { step: ListedStep }): ReactNode {
  return (
    <li id={step.id} className="scroll-mt-16">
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
  );
}

/** The receipt in the URL, when it is on a later page or no longer passes the filters. */
function LinkedStep({ id }: { id: string }): ReactNode {
  const query = useQuery(trpc.steps.list.queryOptions({ id }));
  return (
    <Section title="The receipt in this link">
      <Loaded query={query} rows={1}>
        {({ rows: [step] }) =>
          step ? (
            <Rows>
              <ListedRow step={step} />
            </Rows>
          ) : (
            <p className="text-soft">There is no such step. Its item may have been forgotten.</p>
          )
        }
      </Loaded>
    </Section>
  );
}

function useFilter<Value extends string>(name: string, values: Value[]): [Value | undefined, ReactNode] {
  const [wanted, set] = useUrlParam(name);
  const chosen = values.find((value) => value.toLowerCase() === wanted.toLowerCase());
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
