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
import { createKept } from "@/ui/kept";
import { requestKeyLink } from "./request-keys";

const url = "/api/trpc";

const queries = splitLink<AppRouter>({
  // A code diff may have to be fetched from the forge, and would hold up its whole batch.
  condition: ({ path }) =>
    ["steps.codeDiff", "steps.changedSince", "steps.fileDiff", "steps.proofMarks"].includes(path),
  true: httpLink({ url }),
  false: httpBatchLink({ url, maxItems: 20, maxURLLength: 8000 }),
});

export const client = createTRPCClient<AppRouter>({
  links: [
    splitLink({
      condition: ({ type }) => type === "subscription",
      true: httpSubscriptionLink({ url }),
      false: splitLink({
        condition: ({ type }) => type === "mutation",
        true: [
          requestKeyLink(createKept(() => window.localStorage)),
          httpLink({ url, headers: ({ op }) => ({ "idempotency-key": String(op.context.requestKey) }) }),
        ],
        false: queries,
      }),
    }),
  ],
});

export function statusOf(error: unknown): number | undefined {
  return isTRPCClientError<AppRouter>(error) ? error.data?.httpStatus : undefined;
}

/** The input that the server found fault with, if it named one. */
export function fieldOf(error: unknown): string | null {
  return (isTRPCClientError<AppRouter>(error) && error.data?.field) || null;
}

export function messageOf(error: unknown): string {
  const response = isTRPCClientError(error) && error.meta?.response;
  if (response instanceof Response && response.status === 413) return "This is too long to send. Shorten it.";
  return statusOf(error) && error instanceof Error ? error.message : "The server cannot be reached.";
}

function leaveIfSignedOut(error: unknown): void {
  if (statusOf(error) !== 401) return;
  const { pathname, search, hash } = window.location;
  window.location.assign(`/signed-out?${new URLSearchParams({ next: pathname + search })}${hash}`);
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
