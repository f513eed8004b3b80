"use client";
import type { StepResult } from "@checkweigh/domain";
import type { ReactNode } from "react";
import { STEP_STATUSES } from "@/steps/status";
import { StepList } from "@/steps/step-list";
import { Screen } from "@/ui/layout";

export function PlansScreen(): ReactNode {
  return (
    <Screen
      title="Plans"
      lead="Everything that was planned, run or not: its commands, its risk and who decided."
    >
      <div className="space-y-3">
        <StepList noun="plan" statuses={Object.keys(STEP_STATUSES) as StepResult[]} />
      </div>
    </Screen>
  );
}
