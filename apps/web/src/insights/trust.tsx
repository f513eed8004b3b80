"use client";
import type { Outputs } from "@checkweigh/api";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FOLLOWS_NOTHING } from "@/live/refresh";
import { trpc } from "@/live/trpc";
import { Loaded } from "@/ui/states";
import { Panel } from "./panel";
import { SuggestedRules } from "./suggested-rules";

type TrustRecord = Outputs["insights"]["trust"];
type Kind = TrustRecord["repos"][number]["kinds"][number];

const POLLED = { ...FOLLOWS_NOTHING, staleTime: 0, refetchInterval: 60_000 };
const COLUMNS = ["Failure rate", "Approved untouched", "Sent back", "Reverted", "Merged unseen"];

export function Trust(): ReactNode {
  const query = useQuery(trpc.insights.trust.queryOptions(undefined, POLLED));
  return (
    <div className="min-w-0 lg:col-span-2">
      <Panel
        title="Earned trust"
        note="What became of each kind of change, over all time. A pull request counts as it was first offered, in every kind that fits it."
      >
        <Loaded query={query} rows={2}>
          {({ repos, threshold }) => {
            const seen = repos.filter(({ kinds }) => kinds.length > 0);
            if (seen.length === 0)
              return (
                <p className="text-[13px] text-soft">No pull request has been merged or sent back yet.</p>
              );
            return (
              <>
                {seen.map(({ name, kinds }) => (
                  <section key={name} aria-label={`Record of ${name}`} className="space-y-3">
                    <h3 className="text-[13px] font-medium break-words">{name}</h3>
                    <KindTable repo={name} kinds={kinds} />
                    <SuggestedRules repo={name} />
                  </section>
                ))}
                <Method {...threshold} />
              </>
            );
          }}
        </Loaded>
      </Panel>
    </div>
  );
}

function KindTable({ repo, kinds }: { repo: string; kinds: Kind[] }): ReactNode {
  return (
    <div role="group" aria-label={`Kinds of change in ${repo}`} tabIndex={0} className="overflow-x-auto">
      <table className="w-full text-right text-[13px] tabular-nums [&_td]:pl-3 [&_td]:whitespace-nowrap">
        <thead className="text-xs text-soft">
          <tr className="border-b align-bottom">
            <th className="py-1.5 text-left font-medium">Kind of change</th>
            {COLUMNS.map((column) => (
              <th key={column} className="py-1.5 pl-3 font-medium">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y">
          {kinds.map(({ name, approved, sentBack, reverted, bound, unseen, unseenReverted }) => (
            <tr key={name}>
              <th scope="row" className="min-w-28 py-1.5 text-left font-normal">
                {name}
              </th>
              <td className="font-medium">{bound === null ? "Unknown" : `at most ${roundedUp(bound)}%`}</td>
              <td>{approved}</td>
              <td>{sentBack}</td>
              <td>{reverted}</td>
              <td className="text-soft">
                {unseen + unseenReverted}
                {unseenReverted > 0 && ` (${unseenReverted} reverted)`}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A bound that was rounded down would claim more than the record shows. */
function roundedUp(share: number): number {
  return Math.ceil(share * 1000 - 1e-6) / 10;
}

function Method({ rate, approvals }: TrustRecord["threshold"]): ReactNode {
  return (
    <div className="max-w-3xl space-y-1.5 text-xs text-soft">
      <p>
        A change fails if it is sent back or reverted. “At most” is an exact one-sided 95% bound: if the true
        rate were any higher, a record this good would turn up less than one time in twenty. Merges that no
        person was seen to approve are no evidence, and are left out of it.
      </p>
      <p>
        A rule is suggested once the bound is {rate * 100}% or less, after allowing for the number of kinds
        compared. That takes {approvals} approvals if none fails, and a narrower kind’s record earns nothing
        for a wider one.
      </p>
    </div>
  );
}
