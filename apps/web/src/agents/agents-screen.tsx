"use client";
import { useQuery } from "@tanstack/react-query";
import { Bot, Pause, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { trpc } from "@/live/trpc";
import { Empty } from "@/ui/empty";
import { Screen } from "@/ui/layout";
import { Loaded } from "@/ui/states";
import { Agent } from "./agent";
import { Fleet } from "./fleet";
import { OrderButton } from "./order-button";

/** A worker's signs of life are no events. */
const WORKERS_POLL_MS = 15_000;

export function AgentsScreen(): ReactNode {
  const query = useQuery(trpc.agents.list.queryOptions());
  const fleet = useQuery(trpc.agents.fleet.queryOptions(undefined, { refetchInterval: WORKERS_POLL_MS }));
  const pausedBy = fleet.data?.suspendedBy;
  const actions = (
    <>
      <OrderButton order={{ do: "addAgents", count: 1 }}>
        <Plus className="size-4" />
        Add an agent
      </OrderButton>
      <OrderButton
        look={pausedBy ? "primary" : "plain"}
        order={{ do: pausedBy ? "resume" : "pause", repo: null }}
      >
        {pausedBy ? "Resume everything" : "Pause everything"}
      </OrderButton>
    </>
  );
  return (
    <Screen
      title="Agents"
      lead="Each works on one item at a time, and never waits on checks or people."
      actions={actions}
    >
      {pausedBy && (
        <p
          role="status"
          className="flex items-center gap-2 rounded-md border border-warn/25 bg-warn/8 px-3 py-2 text-[13px] text-warn"
        >
          <Pause className="size-4 shrink-0" />
          {pausedBy} paused everything. Runs in progress go on; nothing else is read or written.
        </p>
      )}
      <Loaded query={query}>
        {(agents) =>
          agents.length === 0 ? (
            <Empty icon={Bot} title="No agents yet">
              They appear once a worker has started.
            </Empty>
          ) : (
            <div className="space-y-3">
              {agents.map((agent) => (
                <Agent key={agent.id} agent={agent} />
              ))}
            </div>
          )
        }
      </Loaded>
      <Loaded query={fleet} rows={2}>
        {(data) => <Fleet {...data} />}
      </Loaded>
    </Screen>
  );
}
