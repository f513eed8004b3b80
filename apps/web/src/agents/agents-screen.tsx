"use client";
import { useQuery } from "@tanstack/react-query";
import { Bot } from "lucide-react";
import type { ReactNode } from "react";
import { trpc } from "@/live/trpc";
import { Empty } from "@/ui/empty";
import { Screen } from "@/ui/layout";
import { Loaded } from "@/ui/states";
import { Agent } from "./agent";

export function AgentsScreen(): ReactNode {
  const query = useQuery(trpc.agents.list.queryOptions());
  return (
    <Screen title="Agents" lead="Each works on one item at a time, and never waits on checks or people.">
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
    </Screen>
  );
}
