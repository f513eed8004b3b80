import { describeCommand } from "../rules/commands/catalog";
import { approverOf } from "../rules/risk/risk";
import { canonical } from "../words/hash";
import { elapsed, type Instant } from "../words/instant";
import type { ItemEvent, WaitEvent } from "./events";
import type { Decision, Plan } from "./plan/plan";
import type { Wait } from "./plan/wait";
import type { ItemState } from "./state";
import { isAtGate, isUnderWay, type Step } from "./step";
import { isAside, type NoTerms, type Terms } from "./terms";

export interface GateContext {
  /** For a new step, and for a new wait. */
  ids: { step: string; wait: string };
  input: Step["input"];
  confidence: number;
  isShadow: boolean;
  now: Instant;
}

/** Turns the planner's decision into events. A plan runs only if they end with `step.cleared`. */
export function gate<T extends Terms>(
  state: ItemState,
  decision: Exclude<Decision<T>, { kind: "record" }>,
  context: GateContext,
): ItemEvent<T>[] {
  const isInterrupted =
    isAsideDecision(decision) && !state.setAside && (state.wait !== null || isAtGate(state.step));
  return [
    ...(isInterrupted ? [{ type: "item.setAside" } as const] : []),
    ...eventsOf(state, decision, context),
  ];
}

export function isAsideDecision(decision: Decision): boolean {
  return decision.kind === "plan"
    ? isAside(decision.plan)
    : decision.kind === "wait" && Boolean(decision.wait.isAside);
}

function eventsOf<T extends Terms>(
  state: ItemState,
  decision: Exclude<Decision<T>, { kind: "record" }>,
  context: GateContext,
): ItemEvent<T>[] {
  const waitFor = (wait: Wait): WaitEvent[] => waitEvents(state, wait, context.ids.wait, context.now);
  switch (decision.kind) {
    case "done":
      return comeToRest(state);
    case "wait": {
      const { wait } = decision;
      const stands = wait.isTransient || (wait.reason === "agent" && state.step?.plan.agent);
      return [...(stands ? [] : supersede(state)), ...waitFor(wait)];
    }
    case "plan":
      return gatePlan(state, decision.plan, context, waitFor);
  }
}

/** Whether the plan stops at the gate. An approval on GitHub counts for any risk below Critical. */
export function asksPerson({ risk, canRun, approvedBy }: Plan): boolean {
  return !canRun || (approverOf(risk) !== null && (!approvedBy || risk === "critical"));
}

function gatePlan<T extends Terms>(
  state: ItemState,
  plan: Plan<T>,
  context: GateContext,
  waitFor: (wait: Wait) => WaitEvent[],
): ItemEvent<T>[] {
  const { input, confidence } = context;
  const same = state.step?.plan.hash === plan.hash ? state.step : null;
  const planned: ItemEvent<T>[] = [
    ...supersede(state),
    {
      type: "step.planned",
      id: state.setAside?.step?.hash === plan.hash ? state.setAside.step.id : context.ids.step,
      plan: withWhatChanged(plan, state.step),
      input,
      confidence,
    },
  ];

  if (context.isShadow) {
    const summary = `Shadow mode. The next step would be: ${plan.summary}`;
    const shadowed: ItemEvent<T>[] = same?.status === "shadow" ? [] : [...planned, { type: "step.shadowed" }];
    return [...shadowed, ...waitFor({ reason: "shadow", summary, patienceMs: null })];
  }

  const open = isAtGate(same) ? same : null;
  const events = open ? [] : planned;
  const cleared: ItemEvent<T> = {
    type: "step.cleared",
    replanned: open && { plan: { ...plan, notes: open.plan.notes }, input },
  };
  const approver = approverOf(plan.risk);
  if (plan.canRun && (!approver || open?.status === "approved")) return [...events, cleared];
  if (plan.approvedBy && !asksPerson(plan)) {
    return [
      ...events,
      { type: "step.approved", by: plan.approvedBy, reason: "Approved this commit in a review." },
      cleared,
    ];
  }
  const summary = plan.canRun ? `Approval by an ${approver}: ${plan.summary}` : `Blocked: ${plan.summary}`;
  return [...events, ...waitFor({ reason: "approval", summary, patienceMs: null, subject: plan.hash })];
}

/** Tells the approver how this plan differs from the one that it replaces. */
function withWhatChanged<T extends Terms>(plan: Plan<T>, previous: Step | null): Plan<T> {
  const isReplaced = isAtGate(previous) || previous?.status === "superseded";
  if (!previous || !isReplaced || previous.plan.transition !== plan.transition) return plan;
  const current = plan.commands.map(describeCommand);
  const dropped = previous.plan.commands.map(describeCommand).filter((text) => !current.includes(text));
  if (dropped.length === 0) return plan;
  const which = previous.decision ? `that ${previous.decision.by} approved` : "that went stale";
  return {
    ...plan,
    notes: [...plan.notes, `This replaces a plan ${which}, which was to: ${dropped.join("; ")}.`],
  };
}

export function supersede({ step }: ItemState): ItemEvent<NoTerms>[] {
  return isAtGate(step) || isUnderWay(step) ? [{ type: "step.superseded" }] : [];
}

/** Leaves no open step, no wait and no agent. */
export function comeToRest(state: ItemState): ItemEvent<NoTerms>[] {
  return [
    ...supersede(state),
    ...(state.wait ? [{ type: "item.idle" } as const] : []),
    ...(state.agent ? [{ type: "agent.freed" } as const] : []),
  ];
}

/** Nothing if the item already waits for just this, so that looking again leaves no trace. */
export function waitEvents(state: ItemState, wait: Wait, newId: string, now: Instant): WaitEvent[] {
  const same = [state.wait, state.interrupted, state.setAside?.wait].find(
    (open) => open?.reason === wait.reason && open.subject === wait.subject,
  );
  const gist = ({ summary, watches, place, ask, patienceMs }: Wait): string =>
    canonical([summary, watches, place, ask, patienceMs]);
  const events: WaitEvent[] = [];
  if (!same || same !== state.wait || gist(same) !== gist(wait))
    events.push({ type: "item.waiting", id: same?.id ?? newId, wait });
  const since = wait.isError ? state.errors?.since : same?.since;
  if (since && !same?.isOverdue && wait.patienceMs !== null && elapsed(since, now) >= wait.patienceMs) {
    events.push({ type: "item.overdue" });
  }
  return events;
}
