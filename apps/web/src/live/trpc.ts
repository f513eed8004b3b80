"use client";
import type { AppRouter } from "@checkweigh/api";
import { QueryCache, QueryClient } from "@tanstack/react-query";
import {
  createTRPCClient,
  httpBatchLink,
  httpLink,
  httpSubscriptionLink,
  isTRPCClientError,
  splitLink,
} from "@trpc/client";
import { createTRPCOptionsProxy } from "@trpc/tanstack-react-query";

const url = "/api/trpc";

export const client = createTRPCClient<AppRouter>({
  links: [
    splitLink({
      condition: ({ type }) => type === "subscription",
      true: httpSubscriptionLink({ url }),
      false: splitLink({
        // A code diff may have to be fetched from GitHub, and would hold up its whole batch.
        condition: ({ path }) => path === "steps.codeDiff" || path === "steps.fileDiff",
        true: httpLink({ url }),
        false: httpBatchLink({ url, maxItems: 20, maxURLLength: 8000 }),
      }),
    }),
  ],
});

export function statusOf(error: unknown): number | undefined {
  return isTRPCClientError<AppRouter>(error) ? error.data?.httpStatus : undefined;
}

export function messageOf(error: unknown): string {
  return statusOf(error) && error instanceof Error ? error.message : "The server cannot be reached.";
}

function leaveIfSignedOut(error: unknown): void {
  if (statusOf(error) === 401) window.location.assign("/signed-out");
}

/** Filled only in the browser: the server renders skeletons and fetches nothing through it. */
export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: leaveIfSignedOut }),
  defaultOptions: {
    // The server is often on this machine, and answers when the browser thinks it is offline.
    queries: {
      networkMode: "always",
      staleTime: 60_000,
      retry: (failures, error) => failures < 2 && (statusOf(error) ?? 500) >= 500,
    },
    mutations: { networkMode: "always" },
  },
});

export const trpc = createTRPCOptionsProxy<AppRouter>({ client, queryClient });

/** For data that never changes, which live updates leave alone. */
export const IMMUTABLE = { staleTime: "static" } as const;

export const PAGED = { getNextPageParam: ({ next }: { next: string | null }): string | null => next };
