"use client";
import type { Outputs } from "@checkweigh/api";
import type { QueryKey, UseQueryOptions } from "@tanstack/react-query";
import { useEffect, useSyncExternalStore } from "react";
import { client, IMMUTABLE, queryClient, trpc } from "@/live/trpc";

export type LoadedDiff = Outputs["steps"]["codeDiff"] & typeof import("./diff-view");

const keyOf = (step: string): QueryKey => trpc.steps.codeDiff.queryKey({ id: step });

/** The file list together with the code that draws a diff, so that once it has loaded it is on the screen. */
export function diffQuery(step: string): UseQueryOptions<LoadedDiff> {
  return {
    ...IMMUTABLE,
    queryKey: keyOf(step),
    async queryFn() {
      const [list, { DiffView }] = await Promise.all([
        client.steps.codeDiff.query({ id: step }),
        import("./diff-view"),
      ]);
      return { ...list, DiffView };
    },
  };
}

/** Loads what the entry that is likely to be opened next will show. */
export function useDiffAhead(step: string | null): void {
  useEffect(() => {
    if (!step || queryClient.getQueryState(keyOf(step))?.status === "error") return;
    void queryClient.prefetchQuery(diffQuery(step));
    void queryClient.prefetchQuery(trpc.steps.pull.queryOptions({ id: step }, IMMUTABLE));
  }, [step]);
}

export type DiffState = "loading" | "failed" | "loaded";

/** The worst state among these steps' file lists and the files that are open in them. */
export function useDiffState(steps: string[]): DiffState {
  return useSyncExternalStore(onQueryChange, () => stateOf(steps));
}

function onQueryChange(listener: () => void): () => void {
  // The cache also reports while a component renders, when React takes no update.
  return queryClient.getQueryCache().subscribe(() => queueMicrotask(listener));
}

function stateOf(steps: string[]): DiffState {
  const statuses = steps.flatMap((id) => [
    queryClient.getQueryState(keyOf(id))?.status ?? "pending",
    ...queryClient
      .getQueryCache()
      .findAll({ ...trpc.steps.fileDiff.queryFilter({ id }), type: "active" })
      .map(({ state }) => state.status),
  ]);
  if (statuses.includes("error")) return "failed";
  return statuses.includes("pending") ? "loading" : "loaded";
}
