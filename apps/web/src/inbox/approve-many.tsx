"use client";
import { useQueries } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { client } from "@/live/trpc";
import { diffQuery, useDiffState, type DiffState } from "@/steps/diff-loading";
import { written } from "@/steps/line-comments";
import { commentsIn, lineDraftOf } from "@/steps/use-line-comments";
import { counted } from "@/text/format";
import { Button } from "@/ui/button";
import { toast } from "@/ui/toasts";
import { useAction } from "@/ui/use-action";
import { useDraftReader } from "@/ui/use-draft";
import type { Selection } from "@/ui/use-selection";
import type { Card } from "./cards";
import { subjectOf } from "./kinds";
import { textDraftOf } from "./use-decision";

const NOTES: Record<DiffState, string> = {
  loaded: "Each covers one plan. Critical ones are left out.",
  loading: "Off until every selected diff has loaded.",
  failed: "Off: a selected diff could not be loaded.",
};

export function ApproveMany({
  cards,
  onApproved,
  selection: { chosen, isAll, toggleAll, clear },
}: {
  cards: Card[];
  onApproved(card: Card): void;
  selection: Selection<string>;
}): ReactNode {
  const { isBusy, act } = useAction();
  const entries = cards.map(({ entry }) => entry);
  const steps = entries.flatMap(({ id, step }) => (chosen.includes(id) && step?.hasCode ? step.id : []));
  // An entry that was never opened has not asked for its diff yet.
  useQueries({ queries: steps.map(diffQuery) });
  const diffs = useDiffState(steps);

  const isOff = isBusy || chosen.length === 0 || diffs !== "loaded";

  const readDraft = useDraftReader();

  /** Such a text is most often the beginning of a rejection, and approving here would send it nowhere. */
  const hasUnsentText = (entry: Card["entry"]): boolean =>
    readDraft(textDraftOf(entry)).trim() !== "" ||
    written(commentsIn(readDraft(lineDraftOf(entry.stream)))).length > 0;

  async function approve(): Promise<void> {
    const leftOut = entries
      .filter((entry) => chosen.includes(entry.id) && hasUnsentText(entry))
      .map(({ id }) => id);
    const ids = chosen.filter((id) => !leftOut.includes(id));
    const results = [
      ...(ids.length > 0 ? await client.inbox.approveMany.mutate({ ids }) : []),
      ...leftOut.map((id) => ({ id, refusal: "Left out, as you have written on it. Open it to decide." })),
    ];
    const refusals = entries.flatMap((entry) => {
      const refusal = results.find(({ id }) => id === entry.id)?.refusal;
      return refusal ? `${subjectOf(entry)}: ${refusal}` : [];
    });
    for (const card of cards)
      if (results.some(({ id, refusal }) => id === card.entry.id && !refusal)) onApproved(card);
    if (refusals.length < results.length)
      toast("done", `Approved ${counted(results.length - refusals.length, "plan")}`);
    if (refusals.length > 0) toast("refused", refusals.join(" "));
    clear();
  }

  return (
    <>
      <label className="flex items-center gap-3 py-1 text-[13px] font-medium">
        <input
          type="checkbox"
          aria-label="Select all approvals"
          checked={isAll && chosen.length > 0}
          onChange={toggleAll}
          className="tick"
        />
        Select all
      </label>
      <Button look="primary" className="w-40" disabled={isOff} onClick={() => act(approve)}>
        Approve {chosen.length > 0 && chosen.length} selected
      </Button>
      <p role="status" className="h-5 basis-full truncate text-xs leading-5 text-soft">
        {NOTES[diffs]}
      </p>
    </>
  );
}
