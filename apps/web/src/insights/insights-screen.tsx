"use client";
import type { Outputs } from "@checkweigh/api";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { FOLLOWS_NOTHING } from "@/live/refresh";
import { trpc } from "@/live/trpc";
import { counted } from "@/text/format";
import { Choices } from "@/ui/choices";
import { Screen } from "@/ui/layout";
import { Loaded } from "@/ui/states";
import { useUrlParam } from "@/ui/use-url-param";
import { Meter, Panel } from "./panel";
import { Quotas } from "./quotas";
import { Trends } from "./trends";
import { Trust } from "./trust";

const SPANS = [
  { value: "day" as const, text: "24 hours" },
  { value: "week" as const, text: "7 days" },
  { value: "month" as const, text: "30 days" },
  { value: "quarter" as const, text: "90 days" },
];

const POLLED = {
  ...FOLLOWS_NOTHING,
  staleTime: 0,
  refetchInterval: 15_000,
  placeholderData: keepPreviousData,
};

function labelOf(from: string, isHour: boolean): string {
  return isHour
    ? new Date(from).toLocaleString("en-GB", { weekday: "short", hour: "2-digit", minute: "2-digit" })
    : new Date(from).toLocaleDateString("en-US", { month: "short", day: "numeric", timeZone: "UTC" });
}

export function InsightsScreen(): ReactNode {
  const [wanted, setSpan] = useUrlParam("span");
  const span = SPANS.find(({ value }) => value === wanted)?.value ?? "week";
  const query = useQuery(trpc.insights.get.queryOptions({ span }, POLLED));
  return (
    <Screen
      title="Insights"
      lead="What merged, how long it took and what it cost. Days are UTC."
      actions={<Choices label="Span" options={SPANS} chosen={span} onChoose={setSpan} />}
    >
      <Loaded query={query} rows={5}>
        {({ periods, isHourly, fields }) => (
          <div aria-busy={query.isPlaceholderData} className="grid gap-4 aria-busy:opacity-60 lg:grid-cols-2">
            <Trends periods={periods} labels={periods.map(({ from }) => labelOf(from, isHourly))} />
            <FlakyFields fields={fields} />
            <Quotas />
            <Trust />
          </div>
        )}
      </Loaded>
    </Screen>
  );
}

function FlakyFields({ fields }: Pick<Outputs["insights"]["get"], "fields">): ReactNode {
  const most = Math.max(...fields.map(({ diffs }) => diffs));
  return (
    <Panel
      title="Flaky fields"
      note="A diff is a flake if it held an item only because a write was slow to show."
    >
      {fields.length === 0 && <p className="text-[13px] text-soft">No field has differed in this time.</p>}
      {fields.map(({ field, diffs, clearedOnReverify }) => (
        <Meter
          key={field}
          name={
            <Link href="/verifications?tab=diffsByField" className="font-mono hover:underline">
              {field}
            </Link>
          }
          text={`${counted(clearedOnReverify, "flake")} in ${counted(diffs, "diff")}`}
          share={diffs / most}
          fill={clearedOnReverify > 0 ? "bg-amber" : "bg-edge"}
        />
      ))}
    </Panel>
  );
}
