"use client";
import type { EntryView } from "@checkweigh/api";
import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useDiffsAhead } from "@/steps/diff-loading";
import { Empty } from "@/ui/empty";
import { useSelection } from "@/ui/use-selection";
import { ApproveMany } from "./approve-many";
import { BelowCards } from "./below-cards";
import type { Card } from "./cards";
import { Entry } from "./entry";
import { useCards } from "./use-cards";
import { useLinkedEntry } from "./use-linked-entry";

function isPlainApproval({ entry: { kind, risk, verbs, barred } }: Card): boolean {
  return kind === "approval" && risk !== "critical" && verbs.includes("approve") && !barred;
}

/** `children` come below the cards. */
export function Entries({ entries, children }: { entries: EntryView[]; children: ReactNode }): ReactNode {
  const list = useCards(entries);
  const { cards, dismiss } = list;
  const open = cards.filter(({ isGone }) => !isGone);
  const linked = useLinkedEntry(open.map(({ entry }) => entry.id));
  useDiffsAhead(entries.flatMap(({ step }) => (step?.hasCode ? step.id : [])));
  const approvals = open.filter(isPlainApproval).map(({ entry }) => entry);
  const selection = useSelection(approvals.map(({ id }) => id));
  const hasMany = cards.filter(isPlainApproval).length > 1 || selection.chosen.length > 0;
  return (
    <>
      <section aria-label="To decide" className="space-y-4">
        {/* The bar's room is always there, so that a second approval pushes nothing down. */}
        <div className="sticky top-0 z-10 -mx-1 mb-1 flex h-16 flex-wrap content-center items-center gap-x-3 bg-page px-1 md:top-(--banner)">
          <h2 className="flex-1 leading-9 font-semibold">To decide</h2>
          {hasMany ? (
            <ApproveMany entries={approvals} selection={selection} />
          ) : (
            <p className="h-5 basis-full text-xs leading-5 text-soft">Oldest first.</p>
          )}
        </div>
        {linked?.isMissing && (
          <p role="status" className="rounded-md border bg-well px-3 py-2 text-[13px]">
            The entry that this link names has left the inbox: it was decided, or it went stale.
          </p>
        )}
        {cards.map((card) => (
          <Entry
            key={card.key}
            card={card}
            onDismiss={dismiss}
            isLinked={card.entry.id === linked?.id}
            selection={isPlainApproval(card) ? selection : undefined}
          />
        ))}
        {cards.length === 0 && (
          <Empty
            icon={CircleCheck}
            title={list.waiting > 0 ? "Something new needs you" : "Nothing needs you"}
          >
            Approvals, holds, questions, proposals and stuck work appear here as they happen.
          </Empty>
        )}
      </section>
      <BelowCards of={list}>{children}</BelowCards>
    </>
  );
}
