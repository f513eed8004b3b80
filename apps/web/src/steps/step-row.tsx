"use client";
import type { ListedStep } from "@checkweigh/api";
import type { ReactNode } from "react";
import { When } from "@/text/time";
import { Told } from "@/text/told";
import { RiskBadge } from "@/ui/badge";
import { Fold } from "@/ui/fold";
import { useUrlParam } from "@/ui/use-url-param";
import { StatusBadge } from "./status";

interface Props {
  step: ListedStep;
  /** By default, when it was planned. */
  at?: string;
  detail?: ReactNode;
  children: ReactNode;
}

/** The receipt that was opened last is named in the URL, and starts open. */
export function StepRow({ step, at = step.plannedAt, detail, children }: Props): ReactNode {
  const [linked, setLinked] = useUrlParam("step");
  return (
    <Fold
      isRow
      startsOpen={step.id === linked}
      onToggle={(isOpen) => (isOpen || step.id === linked) && setLinked(isOpen ? step.id : "")}
      summaryClassName="px-3 py-2.5 hover:bg-well/60"
      summary={
        <span className="flex min-w-0 flex-1 flex-col gap-x-3 gap-y-1.5 sm:flex-row sm:items-center">
          <span className="min-w-0 flex-1">
            <span className="block font-medium">
              <Told isOneLine>{step.summary}</Told>
            </span>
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
              <When at={at} />
            </span>
          </span>
        </span>
      }
    >
      {children}
    </Fold>
  );
}
