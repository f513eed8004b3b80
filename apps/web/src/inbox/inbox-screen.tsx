"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { trpc } from "@/live/trpc";
import { Screen, Section } from "@/ui/layout";
import { Loaded } from "@/ui/states";
import { DayStrip } from "./day-strip";
import { Entries } from "./entries";
import { Recent } from "./recent";
import { useStaleNotices } from "./use-stale-notices";

export function InboxScreen(): ReactNode {
  const entries = useQuery(trpc.inbox.entries.queryOptions());
  const recent = useQuery(trpc.inbox.recent.queryOptions());
  useStaleNotices(entries.data);
  return (
    <Screen title="Inbox" lead="The last 24 hours, and what needs a person now.">
      <DayStrip totals={recent.data?.totals} waiting={entries.data?.length} />
      <Section title="To decide">
        <Loaded query={entries}>{(all) => <Entries entries={all} />}</Loaded>
      </Section>
      <Loaded query={recent} rows={2}>
        {(data) => <Recent {...data} />}
      </Loaded>
    </Screen>
  );
}
