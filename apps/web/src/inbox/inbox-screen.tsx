"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { trpc } from "@/live/trpc";
import { Screen } from "@/ui/layout";
import { Loaded } from "@/ui/states";
import { DayStrip } from "./day-strip";
import { Entries } from "./entries";
import { Recent } from "./recent";

export function InboxScreen(): ReactNode {
  const entries = useQuery(trpc.inbox.entries.queryOptions());
  const recent = useQuery(trpc.inbox.recent.queryOptions());
  return (
    <Screen title="Inbox" lead="The last 24 hours, and what needs a person now.">
      <DayStrip totals={recent.data?.totals} waiting={entries.data?.length} />
      <Loaded query={entries} docksError>
        {(all) => (
          <Entries entries={all}>
            <Loaded query={recent} rows={2}>
              {(data) => <Recent {...data} />}
            </Loaded>
          </Entries>
        )}
      </Loaded>
    </Screen>
  );
}
