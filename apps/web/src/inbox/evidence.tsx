import type { EntryView, StepView } from "@checkweigh/api";
import type { ReactNode } from "react";
import { Proposal } from "@/proposal/proposal";
import { CodeDiff } from "@/steps/code-diff";
import { FieldTable } from "@/steps/field-table";
import { Outcomes } from "@/steps/outcomes";
import { Plan } from "@/steps/plan";
import { percent } from "@/text/format";
import { Markdown } from "@/text/markdown";
import { Fold } from "@/ui/fold";
import { Bullets, Part } from "@/ui/layout";
import { PullEvidence } from "./pull-evidence";

/** What a person needs in order to decide the entry. */
export function Evidence({
  entry: { kind, summary, step, proposal, item },
}: {
  entry: EntryView;
}): ReactNode {
  if (kind === "diverged" && step) return <Hold step={step} />;
  return (
    <>
      {kind === "question" ? (
        <Markdown>{summary}</Markdown>
      ) : (
        <p className="font-medium whitespace-pre-line">{summary}</p>
      )}
      {proposal && <Proposal proposal={proposal} />}
      {step && <Approval step={step} item={item} />}
    </>
  );
}

function Approval({ step, item }: { step: StepView; item: EntryView["item"] }): ReactNode {
  return (
    <>
      <Plan step={step} />
      {item && <PullEvidence step={step.id} item={item} />}
      {step.hasCode && <CodeDiff step={step.id} place="card" />}
      <Fold summary={`Prediction, with ${percent(step.confidence)} confidence`}>
        <div className="pt-1">
          <Outcomes outcomes={step.outcomes} />
        </div>
      </Fold>
    </>
  );
}

function Hold({ step }: { step: StepView }): ReactNode {
  const { commands, lasting } = step.undo;
  return (
    <>
      <p>“{step.summary}” did not end as predicted. Nothing more is written until you decide.</p>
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
      {step.hasCode && <CodeDiff step={step.id} place="card" />}
    </>
  );
}
