"use client";
import type { EntryView } from "@checkweigh/api";
import { useQueries } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { client } from "@/live/trpc";
import { diffQuery, useDiffState, type DiffState } from "@/steps/diff-loading";
import { counted } from "@/text/format";
import { Button } from "@/ui/button";
import { toast } from "@/ui/toasts";
import { useAction } from "@/ui/use-action";
import type { Selection } from "@/ui/use-selection";
import { subjectOf } from "./entry";

const NOTES: Record<DiffState, string> = {
  loaded: "Each covers the plan shown. Critical plans are left out.",
  loading: "Off until every selected diff has loaded.",
  failed: "Off: a selected diff could not be loaded.",
};

export function ApproveMany({
  entries,
  selection: { chosen, isAll, toggleAll, clear },
}: {
  entries: EntryView[];
  selection: Selection<string>;
}): ReactNode {
  const { isBusy, act } = useAction();
  const steps = entries.flatMap(({ id, step }) => (chosen.includes(id) && step?.hasCode ? step.id : []));
  // A card far down the page may not have asked for its diff yet.
  useQueries({ queries: steps.map(diffQuery) });
  const diffs = useDiffState(steps);

  async function approve(): Promise<void> {
    const results = await client.inbox.approveMany.mutate({ ids: chosen });
    const refusals = entries.flatMap((entry) => {
      const refusal = results.find(({ id }) => id === entry.id)?.refusal;
      return refusal ? `${subjectOf(entry)}: ${refusal}` : [];
    });
    if (refusals.length < results.length)
      toast("done", `Approved ${counted(results.length - refusals.length, "plan")}`);
    if (refusals.length > 0) toast("refused", refusals.join(" "));
    clear();
  }

  return (
    <>
      <label className="flex items-center gap-2 py-1 text-[13px] font-medium">
        <input
          type="checkbox"
          aria-label="Select all approvals"
          checked={isAll && chosen.length > 0}
          onChange={toggleAll}
          className="tick"
        />
        Select all
      </label>
      <Button
        look="primary"
        className="w-40"
        disabled={isBusy || chosen.length === 0 || diffs !== "loaded"}
        onClick={() => act(approve)}
      >
        Approve {chosen.length > 0 && chosen.length} selected
      </Button>
      <p role="status" className="h-5 basis-full truncate text-right text-xs leading-5 text-soft">
        {NOTES[diffs]}
      </p>
    </>
  );
}
