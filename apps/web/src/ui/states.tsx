import type { UseInfiniteQueryResult, UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { messageOf } from "@/live/trpc";
import { Button } from "./button";
import { Docked } from "./dock";
import { Problem } from "./problem";

export function Skeleton({ rows = 3 }: { rows?: number }): ReactNode {
  return (
    <div aria-busy className="card divide-y">
      <span className="sr-only">Loading</span>
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} className="animate-pulse space-y-2 p-4">
          <div className="h-3 w-2/5 rounded bg-ink/8" />
          <div className="h-3 w-3/5 rounded bg-ink/5" />
        </div>
      ))}
    </div>
  );
}

interface LoadedProps<Data> {
  query: Pick<UseQueryResult<Data, unknown>, "data" | "error"> & { refetch(): Promise<unknown> };
  rows?: number;
  /** A failed refetch is reported in the dock, where it does not push the data down. */
  docksError?: boolean;
  children(data: Data): ReactNode;
}

/** A skeleton, then the data. If a refetch fails, what was loaded stays, under the error. */
export function Loaded<Data>({
  query: { data, error, refetch },
  rows,
  docksError,
  children,
}: LoadedProps<Data>): ReactNode {
  const problem = error !== null && (
    <Problem>
      <span className="flex-1">
        {data === undefined ? "This could not be loaded." : "This may be out of date."} {messageOf(error)}
      </span>
      <Button onClick={() => void refetch()}>Reload</Button>
    </Problem>
  );
  return (
    <>
      {problem && docksError && data !== undefined ? <Docked>{problem}</Docked> : problem}
      {data === undefined ? error === null && <Skeleton rows={rows} /> : children(data)}
    </>
  );
}

/** For data that only adds to a screen, whose failure would otherwise look like there being none. */
export function Failure<Data>({ query }: Pick<LoadedProps<Data>, "query">): ReactNode {
  return query.error !== null && <Loaded query={query}>{() => null}</Loaded>;
}

export function More({
  query,
}: {
  query: Pick<UseInfiniteQueryResult, "hasNextPage" | "isFetchingNextPage"> & {
    fetchNextPage(): Promise<unknown>;
  };
}): ReactNode {
  if (!query.hasNextPage) return null;
  return (
    <div className="text-center">
      <Button disabled={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
        Show more
      </Button>
    </div>
  );
}
