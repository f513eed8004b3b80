"use client";
import type { EntryView } from "@checkweigh/api";
import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Empty } from "@/ui/empty";
import { useSelection } from "@/ui/use-selection";
import { ApproveMany } from "./approve-many";
import { Entry } from "./entry";
import { answeredHere } from "./use-answer";
import { useLinkedEntry } from "./use-linked-entry";

function isPlainApproval({ kind, risk, verbs, barred }: EntryView): boolean {
  return kind === "approval" && risk !== "critical" && verbs.includes("approve") && !barred;
}

export function Entries({ entries }: { entries: EntryView[] }): ReactNode {
  const ids = entries.map(({ id }) => id);
  const linked = useLinkedEntry(ids);
  const approvals = entries.filter(isPlainApproval);
  const selection = useSelection(approvals.map(({ id }) => id));
  const hasMany = approvals.length > 1 || selection.chosen.length > 0;
  return (
    <div className="space-y-4">
      {linked && !ids.includes(linked) && !answeredHere.has(linked) && (
        <p role="status" className="rounded-md border bg-well px-3 py-2 text-[13px]">
          The entry that this link names has left the inbox: it was decided, or it went stale.
        </p>
      )}
      {hasMany && <ApproveMany entries={approvals} selection={selection} />}
      {entries.map((entry) => (
        <Entry
          key={entry.id}
          entry={entry}
          isLinked={entry.id === linked}
          selection={hasMany && isPlainApproval(entry) ? selection : undefined}
        />
      ))}
      {entries.length === 0 && (
        <Empty icon={CircleCheck} title="Nothing needs you">
          Approvals, holds, questions, proposals and stuck work appear here as they happen.
        </Empty>
      )}
    </div>
  );
}
