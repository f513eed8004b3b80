"use client";
import { useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { trpc } from "@/live/trpc";
import { Empty } from "@/ui/empty";
import { Screen, Section } from "@/ui/layout";
import { Loaded } from "@/ui/states";
import { DayStrip } from "./day-strip";
import { Entry } from "./entry";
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
        <Loaded query={entries}>
          {(all) =>
            all.length === 0 ? (
              <Empty icon={CircleCheck} title="Nothing needs you">
                Approvals, holds, questions, proposals and stuck work appear here as they happen.
              </Empty>
            ) : (
              <div className="space-y-4">
                {all.map((entry) => (
                  <Entry key={entry.id} entry={entry} />
                ))}
              </div>
            )
          }
        </Loaded>
      </Section>
      <Loaded query={recent} rows={2}>
        {(data) => <Recent {...data} />}
      </Loaded>
    </Screen>
  );
}
