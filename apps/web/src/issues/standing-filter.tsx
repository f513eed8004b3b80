"use client";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { trpc } from "@/live/trpc";
import { words } from "@/text/format";
import { Choices } from "@/ui/choices";

export interface IssueFilter {
  search: string;
  repo: string;
  standing: string;
}

/** One button for each badge, with how many of the issues that match the search have it. */
export function StandingFilter({
  search,
  repo,
  standing,
  onChoose,
}: IssueFilter & { onChoose(standing: string): void }): ReactNode {
  const { data: counts = [] } = useQuery(
    trpc.items.standings.queryOptions({ repo, search }, { placeholderData: keepPreviousData }),
  );
  const all = { standing: "", count: counts.reduce((sum, { count }) => sum + count, 0) };
  const options = [all, ...counts.filter((one) => one.count > 0 || one.standing === standing)].map(
    ({ standing: value, count }) => ({
      value,
      text: (
        <>
          {words(value || "all")} <span className="text-xs text-soft tabular-nums">{count}</span>
        </>
      ),
    }),
  );
  return <Choices label="Stage" options={options} chosen={standing} onChoose={onChoose} />;
}
