"use client";
import { useQuery } from "@tanstack/react-query";
import { Pause } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { trpc } from "@/live/trpc";

/** Says what is paused, of everything and the repositories given. Null if nothing is. */
export function usePause(repo?: string | null): string | null {
  const { data } = useQuery(trpc.inbox.pauses.queryOptions());
  if (data?.everythingBy) return `Everything is paused, by ${data.everythingBy}.`;
  const repos = (data?.repos ?? []).filter((name) => repo === undefined || name === repo);
  return repos.length > 0 ? `Work is paused in ${repos.join(", ")}.` : null;
}

/** It takes the place of `children`, and so moves nothing. */
export function PauseNote({ children }: { children: string }): ReactNode {
  const pause = usePause();
  return (
    <p role="status" className="truncate text-xs text-soft">
      {pause ? (
        <Link href="/agents" title={pause} className="font-medium text-warn underline">
          {pause}
        </Link>
      ) : (
        children
      )}
    </p>
  );
}

/** `children` says what the pause means on this screen. */
export function PauseBanner({ repo, children }: { repo?: string; children: string }): ReactNode {
  const pause = usePause(repo);
  if (!pause) return null;
  return (
    <p
      role="status"
      className="flex items-center gap-2 rounded-md border border-warn/25 bg-warn/8 px-3 py-2 text-[13px] text-warn"
    >
      <Pause className="size-4 shrink-0" />
      <span className="min-w-0">
        <Link href="/agents" className="font-medium underline">
          {pause}
        </Link>{" "}
        {children}
      </span>
    </p>
  );
}
