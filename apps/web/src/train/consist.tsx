import type { TrainView } from "@checkweigh/api";
import type { Member } from "@checkweigh/domain";
import Link from "next/link";
import type { ReactNode } from "react";
import { itemHref } from "@/item/address";
import { withoutLogMarkers } from "@/text/told";
import { Badge } from "@/ui/badge";
import { Part } from "@/ui/layout";

const SEATS: Record<Member["status"], ReactNode> = {
  aboard: <Badge tone="accent">Aboard</Badge>,
  merged: <Badge tone="good">Merged</Badge>,
  conflict: <Badge tone="bad">Ejected: conflict</Badge>,
  red: <Badge tone="bad">Ejected: red checks</Badge>,
  dropped: <Badge>Left</Badge>,
};

/** Who is on a train, who was put off and why, and the trials that found them. */
export function Consist({ repo, members, trials }: TrainView & { repo: string }): ReactNode {
  if (!members?.length) return <p className="text-[13px] text-soft">No issue has boarded.</p>;
  return (
    <>
      <Part label="Members, in landing order">
        <ol className="divide-y rounded-md border">
          {members.map(({ issue, title, status, detail }) => (
            <li key={issue} className="space-y-2 px-3 py-2">
              <div className="flex items-center justify-between gap-3">
                <Link
                  href={itemHref(`issue:${repo}:${issue}`)}
                  prefetch={false}
                  className="min-w-0 hover:underline"
                >
                  {title} <span className="text-xs text-soft">#{issue}</span>
                </Link>
                {SEATS[status]}
              </div>
              {detail && (
                <pre
                  tabIndex={0}
                  className="max-h-40 overflow-y-auto rounded-md bg-well px-3 py-2 text-xs whitespace-pre-wrap"
                >
                  {withoutLogMarkers(detail)}
                </pre>
              )}
            </li>
          ))}
        </ol>
      </Part>
      {trials.length > 0 && (
        <Part label="Trials">
          <ol className="space-y-1 text-[13px]">
            {trials.map(({ issues, failure }, index) => (
              <li key={index} className="flex gap-2">
                <span className="flex w-14 shrink-0">
                  {failure === null ? <Badge tone="good">Passed</Badge> : <Badge tone="bad">Failed</Badge>}
                </span>
                {issues.map((issue) => `#${issue}`).join(" + ") || "The default branch alone"}
              </li>
            ))}
          </ol>
        </Part>
      )}
    </>
  );
}
