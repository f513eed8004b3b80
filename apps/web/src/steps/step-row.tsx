"use client";
import type { ListedStep } from "@checkweigh/api";
import type { ReactNode } from "react";
import { When } from "@/text/time";
import { RiskBadge } from "@/ui/badge";
import { Fold } from "@/ui/fold";
import { StatusBadge } from "./status";

interface Props {
  step: ListedStep;
  detail?: ReactNode;
  startsOpen?: boolean;
  children: ReactNode;
}

export function StepRow({ step, detail, startsOpen, children }: Props): ReactNode {
  return (
    <Fold
      isRow
      startsOpen={startsOpen}
      summaryClassName="px-3 py-2.5 hover:bg-well/60"
      summary={
        <span className="flex min-w-0 flex-1 flex-col gap-x-3 gap-y-1.5 sm:flex-row sm:items-center">
          <span className="min-w-0 flex-1">
            <span className="block font-medium">{step.summary}</span>
            {detail && <span className="block truncate text-xs text-soft">{detail}</span>}
          </span>
          <span className="flex items-center gap-2 text-xs text-soft">
            {step.decidedBy && (
              <span>
                {step.status === "rejected" ? "rejected" : "approved"} by {step.decidedBy}
              </span>
            )}
            <RiskBadge risk={step.risk} />
            <span className="flex sm:w-22">
              <StatusBadge status={step.status} />
            </span>
            <span className="sm:w-14 sm:text-right">
              <When at={step.plannedAt} />
            </span>
          </span>
        </span>
      }
    >
      {children}
    </Fold>
  );
}
