"use client";
import type { StepView } from "@checkweigh/api";
import type { Verb } from "@checkweigh/domain";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { trpc } from "@/live/trpc";
import type { Card } from "./cards";
import { VERBS } from "./verbs";

/** Why a card can no longer be answered. `answered` is what this card's own button did, if anything. */
export function WhyGone({ card: { entry }, answered }: { card: Card; answered: Verb | null }): ReactNode {
  if (entry.kind === "approval" && entry.step) return <PlanOutcome id={entry.step.id} />;
  if (answered) return `${VERBS[answered].done}, as you asked.`;
  return "This was decided elsewhere, or is stale. Anything newer has a card of its own.";
}

function PlanOutcome({ id }: { id: string }): ReactNode {
  const { data } = useQuery(trpc.steps.get.queryOptions({ id }));
  return outcomeOf(data);
}

function outcomeOf(step: StepView | undefined): string {
  if (step?.status === "superseded")
    return "This plan is stale: what it rested on has changed. A new plan gets a card of its own.";
  if (step?.decision)
    return `Already decided: ${step.status === "rejected" ? "rejected" : "approved"} by ${step.decision.by}.`;
  return "This plan is stale, or has been decided.";
}
