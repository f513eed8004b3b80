"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { trpc } from "@/live/trpc";
import { counted, dollars } from "@/text/format";
import { Loaded } from "@/ui/states";
import { DayStrip } from "./day-strip";
import { Recent } from "./recent";

export function LastDayInBrief(): ReactNode {
  const totals = useQuery(trpc.inbox.recent.queryOptions()).data?.totals;
  return (
    <>
      <span className="text-[13px] font-medium">The last 24 hours</span>
      <span className="h-5 text-xs text-soft">
        {totals && `${counted(totals.merged, "issue")} merged · ${dollars(totals.usd)}`}
      </span>
    </>
  );
}

export function LastDay({ waiting, back }: { waiting: number; back: ReactNode }): ReactNode {
  const recent = useQuery(trpc.inbox.recent.queryOptions());
  return (
    <div tabIndex={0} className="flex-1 space-y-6 overflow-y-auto p-4 -outline-offset-2 lg:px-6">
      <div className="flex items-center gap-2">
        {back}
        <h2 className="text-[15px] font-semibold">The last 24 hours</h2>
      </div>
      <DayStrip totals={recent.data?.totals} waiting={waiting} />
      <Loaded query={recent} rows={2}>
        {(data) => <Recent {...data} />}
      </Loaded>
    </div>
  );
}
