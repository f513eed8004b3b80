"use client";
import type { Outputs } from "@checkweigh/api";
import { useMutation, useQuery, type UseMutationResult, type UseQueryResult } from "@tanstack/react-query";
import { FOLLOWS_NOTHING } from "@/live/refresh";
import { queryClient, trpc } from "@/live/trpc";

export type SetupState = Outputs["setup"]["state"];
export type Reach = Outputs["setup"]["reach"];

/** Its error is shown in place, beside what must change. */
export function useStep<Input, Output>(
  send: (input: Input) => Promise<Output>,
): UseMutationResult<Output, Error, Input> {
  return useMutation({
    mutationFn: (input: Input) => send(input),
    // Its input may be a token.
    gcTime: 0,
    onSettled: () =>
      Promise.all([
        queryClient.invalidateQueries(trpc.setup.pathFilter()),
        queryClient.invalidateQueries(trpc.settings.pathFilter()),
        queryClient.invalidateQueries(trpc.tokens.pathFilter()),
        queryClient.invalidateQueries(trpc.health.queryFilter()),
      ]),
  });
}

/** It costs calls to the forge, so it does not follow the event log. Each visit to the screen asks afresh. */
export function useReach(enabled: boolean): UseQueryResult<Reach, unknown> {
  return useQuery(trpc.setup.reach.queryOptions(undefined, { enabled, gcTime: 0, ...FOLLOWS_NOTHING }));
}
