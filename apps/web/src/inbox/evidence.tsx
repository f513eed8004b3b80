import type { EntryView, StepView } from "@checkweigh/api";
import type { ReactNode } from "react";
import { Proposal } from "@/proposal/proposal";
import { CodeDiff } from "@/steps/code-diff";
import { FieldTable } from "@/steps/field-table";
import { Plan } from "@/steps/plan";
import { Markdown } from "@/text/markdown";
import { Told } from "@/text/told";
import { Bullets, Part } from "@/ui/layout";
import { Approval } from "./approval";

/** What a person needs in order to decide the entry. */
export function Evidence({ entry }: { entry: EntryView }): ReactNode {
  const { kind, summary, step, proposal, refusedHosts, stream } = entry;
  if (kind === "diverged" && step) return <Hold step={step} item={stream} />;
  if (kind === "question") return <Markdown>{summary}</Markdown>;
  return (
    <>
      <p className="font-medium">
        <Told>{summary}</Told>
      </p>
      {refusedHosts && <p className="text-[13px] text-warn">{refusedHosts}</p>}
      {proposal && <Proposal proposal={proposal} />}
      {step && <Approval entry={entry} step={step} />}
    </>
  );
}

function Hold({ step, item }: { step: StepView; item: string }): ReactNode {
  const { commands, lasting } = step.undo;
  return (
    <>
      <p>“{step.summary}” did not end as predicted. Nothing more is written until you decide.</p>
      {step.stillDiffers && <p className="font-medium">It was verified again, and still differs.</p>}
      <FieldTable fields={step.diffs} />
      <Plan step={step} />
      <div className="grid gap-4 lg:grid-cols-2 lg:gap-8">
        <Part label="A rollback would">
          {commands.length > 0 ? <Bullets lines={commands} /> : <p className="text-soft">Change nothing.</p>}
        </Part>
        <Part label="A rollback cannot undo">
          {lasting.length > 0 ? (
            <Bullets lines={lasting} />
          ) : (
            <p className="text-soft">Nothing: all of it can be undone.</p>
          )}
        </Part>
      </div>
      {step.hasCode && <CodeDiff step={step.id} item={item} />}
    </>
  );
}
