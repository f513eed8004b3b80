"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { trpc } from "@/live/trpc";
import { ForgeName } from "@/shell/forge";
import { percent } from "@/text/format";
import { When } from "@/text/time";
import { Told } from "@/text/told";
import { OutLink } from "@/ui/button";
import { Facts, Part } from "@/ui/layout";
import { Problem } from "@/ui/problem";
import { Loaded } from "@/ui/states";
import { CodeDiff } from "./code-diff";
import { Outcomes } from "./outcomes";
import { Plan } from "./plan";
import { STEP_STATUSES } from "./status";

/** All that is stored about a step. `runs` and `links` come from the screen that shows it. */
export function Receipt({ id, runs, links }: { id: string; runs?: ReactNode; links?: ReactNode }): ReactNode {
  const query = useQuery(trpc.steps.get.queryOptions({ id }));
  return (
    <div className="space-y-4 border-t bg-page/60 p-4">
      <Loaded query={query} rows={1}>
        {(step) => (
          <>
            {step.failure && (
              <Problem>
                <Told>{step.failure}</Told>
              </Problem>
            )}
            <Plan step={step} />
            {step.decision && (
              <Part label="Decision">
                <p>
                  {step.status === "rejected" ? "Rejected" : "Approved"} by{" "}
                  <strong className="font-medium">{step.decision.by}</strong> <When at={step.decision.at} />
                  {step.decision.reason && `: ${step.decision.reason}`}
                </p>
              </Part>
            )}
            {!step.decision && step.approvedBy && (
              <Part label="Decision">
                Approved on <ForgeName /> by {step.approvedBy}
              </Part>
            )}
            {runs}
            {step.hasCode && <CodeDiff step={id} />}
            <Part label="Predicted against actual">
              <p className="text-[13px]">{STEP_STATUSES[step.status].meaning}</p>
              <Outcomes outcomes={step.outcomes} />
            </Part>
            <Facts>
              <span>
                Transition <code className="text-ink">{step.transition}</code>
              </span>
              <span title="Measured from this transition’s earlier steps in this repository">
                Confidence <span className="text-ink">{percent(step.confidence)}</span>
              </span>
              <span title={step.hash}>
                Plan <code className="text-ink">{step.hash.slice(0, 8)}</code>
              </span>
              {step.workflowUrl && <OutLink href={step.workflowUrl}>Workflow</OutLink>}
              {links}
            </Facts>
          </>
        )}
      </Loaded>
    </div>
  );
}
