"use client";
import type { EntryView, StepView } from "@checkweigh/api";
import { skipToken, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { trpc } from "@/live/trpc";
import type { Card } from "./cards";
import { VERBS } from "./verbs";

/** Why a card can no longer be answered. `successor` is what its item asks now. */
export function WhyGone({
  card: { entry, answered },
  successor,
}: {
  card: Card;
  successor?: EntryView;
}): ReactNode {
  const { data: step } = useQuery(
    trpc.steps.get.queryOptions(entry.step ? { id: entry.step.id } : skipToken),
  );
  if (entry.kind === "approval") return outcomeOf(step);
  if (answered === "verifyAgain") {
    if (successor?.kind === "diverged" && successor.step?.id === entry.step?.id)
      return "Verified again, and it still differs.";
    if (step?.status === "verified") return "Verified again: it is now as predicted, and the work goes on.";
    if (step?.status === "mended") return "Verified again: it has been mended, and the work goes on.";
  }
  return answered ? `${VERBS[answered].done}, as you asked.` : "This was decided elsewhere, or is stale.";
}

function outcomeOf(step: StepView | undefined): string {
  if (step?.status === "superseded") return "This plan is stale: what it rested on has changed.";
  if (step?.decision)
    return `This plan was ${step.status === "rejected" ? "rejected" : "approved"} by ${step.decision.by}.`;
  return "This plan is stale, or has been decided.";
}
