"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { trpc } from "@/live/trpc";
import { Loaded } from "@/ui/states";
import { ForgeStep } from "./forge-step";
import { NetworkStep } from "./network-step";
import { Readiness } from "./ready";
import { ReposStep } from "./repos-step";
import { RunnerStep } from "./runner-step";

/** It keeps no place of its own: each step shows what the server has, so it also serves for later changes. */
export function Wizard(): ReactNode {
  const query = useQuery(trpc.setup.state.queryOptions());
  return (
    <Loaded query={query}>
      {(state) => (
        <div className="max-w-3xl space-y-8">
          <ForgeStep state={state} />
          <RunnerStep state={state} />
          <NetworkStep state={state} />
          <ReposStep state={state} />
          {state.credential && state.repos.length > 0 && <Readiness state={state} />}
        </div>
      )}
    </Loaded>
  );
}
