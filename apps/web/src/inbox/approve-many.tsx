"use client";
import type { EntryView } from "@checkweigh/api";
import type { ReactNode } from "react";
import { client } from "@/live/trpc";
import { counted } from "@/text/format";
import { Button } from "@/ui/button";
import { toast } from "@/ui/toasts";
import { useAction } from "@/ui/use-action";
import type { Selection } from "@/ui/use-selection";
import { subjectOf } from "./entry";
import { answeredHere } from "./use-answer";

export function ApproveMany({
  entries,
  selection: { chosen, isAll, toggleAll, clear },
}: {
  entries: EntryView[];
  selection: Selection<string>;
}): ReactNode {
  const { isBusy, act } = useAction();

  async function approve(): Promise<void> {
    for (const id of chosen) answeredHere.add(id);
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
    <div className="card sticky top-2 z-10 flex min-h-12 flex-wrap items-center gap-x-3 border-edge py-1.5 pr-2 pl-4 shadow-sm md:top-[calc(var(--banner)+0.5rem)]">
      <label className="flex items-center gap-3 py-1 text-[13px] font-medium">
        <input type="checkbox" checked={isAll} onChange={toggleAll} className="tick" />
        Select all approvals
      </label>
      <span className="flex-1 text-xs text-soft max-lg:invisible max-lg:w-0 max-lg:truncate">
        Each covers exactly the plan shown. Critical plans are left out.
      </span>
      <Button look="primary" disabled={isBusy || chosen.length === 0} onClick={() => act(approve)}>
        Approve {chosen.length > 0 && chosen.length} selected
      </Button>
    </div>
  );
}
