"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { trpc } from "@/live/trpc";
import { Loaded } from "@/ui/states";
import { Panes } from "./panes";

export function InboxScreen(): ReactNode {
  const entries = useQuery(trpc.inbox.entries.queryOptions());
  return (
    <Loaded query={entries} docksError>
      {(all) => <Panes entries={all} />}
    </Loaded>
  );
}
