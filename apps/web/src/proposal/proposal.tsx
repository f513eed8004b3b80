"use client";
import type { ProposalView } from "@checkweigh/api";
import { lazy, Suspense, useState, type ReactNode } from "react";
import { Markdown } from "@/text/markdown";
import { Badge, Pulse } from "@/ui/badge";
import { Choices } from "@/ui/choices";
import { Part } from "@/ui/layout";
import { Skeleton } from "@/ui/states";

const DiffView = lazy(async () => ({ default: (await import("@/steps/diff-view")).DiffView }));

const VIEWS = [
  { value: "text", text: "Text" },
  { value: "changes", text: "Changes" },
];

export function Proposal({
  proposal: { revisions, awaited, guidance },
}: {
  proposal: ProposalView;
}): ReactNode {
  const [picked, setPicked] = useState<number | null>(null);
  const [view, setView] = useState("text");
  const latest = revisions.length - 1;
  const index = picked ?? latest;
  const revision = revisions[index];
  if (!revision) return <p className="text-soft">An agent is writing the first draft.</p>;

  const options = revisions.map((_, value) => ({ value, text: `Revision ${value + 1}` }));
  return (
    <div className="space-y-4">
      {revisions.length > 1 && (
        <div className="flex flex-wrap justify-between gap-2">
          <Choices
            label="Revision"
            options={options}
            chosen={index}
            onChoose={(value) => setPicked(value === latest ? null : value)}
          />
          {index > 0 && <Choices label="View" options={VIEWS} chosen={view} onChoose={setView} />}
        </div>
      )}
      {index < latest && (
        <p className="text-[13px] text-warn">
          This is an earlier revision. A decision is about revision {latest + 1}.
        </p>
      )}
      {view === "changes" && revision.changes !== null ? (
        <Changes diff={revision.changes} />
      ) : (
        <div className="rounded-md border bg-card p-4">
          <Markdown>{revision.markdown}</Markdown>
        </div>
      )}
      <Part label="Reviews">
        <ul className="space-y-3">
          {revision.reviews.map(({ reviewer, verdict, feedback }) => (
            <li key={reviewer} className="space-y-1">
              <p className="flex items-center gap-2 font-medium">
                {reviewer}
                {verdict === "approve" ? (
                  <Badge tone="good">Approved</Badge>
                ) : (
                  <Badge tone="bad">Rejected</Badge>
                )}
              </p>
              {feedback && <Markdown>{feedback}</Markdown>}
            </li>
          ))}
          {index === latest &&
            awaited.map((reviewer) => (
              <li key={reviewer} className="flex items-center gap-2 font-medium">
                {reviewer}
                <Badge tone="accent">
                  <Pulse />
                  Awaited
                </Badge>
              </li>
            ))}
        </ul>
      </Part>
      {revision.feedback && (
        <Part label={`What ${revision.feedback.by} said of this revision`}>
          <Markdown>{revision.feedback.text}</Markdown>
        </Part>
      )}
      {guidance && (
        <Part label="What a person asked of an earlier draft">
          <Markdown>{guidance}</Markdown>
        </Part>
      )}
    </div>
  );
}

function Changes({ diff }: { diff: string }): ReactNode {
  if (!diff) return <p className="text-soft">The text is the same as in the revision before.</p>;
  return (
    <Suspense fallback={<Skeleton rows={1} />}>
      <div className="overflow-hidden rounded-md border bg-card">
        <DiffView path="proposal.md" text={diff} />
      </div>
    </Suspense>
  );
}
