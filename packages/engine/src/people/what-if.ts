import {
  asksPerson,
  itemStream,
  parsePolicy,
  planNext,
  type Decision,
  type Plan,
  type Policy,
  type Step,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { loadInput } from "../log/inputs";
import { Refused } from "../ports/failures";
import type { Queries } from "../ports/queries";
import type { DecisionSummary, ChangedDecision, Operations } from "./operations";

const PAGE = 200;

function summaryOfPlan(plan: Plan): DecisionSummary {
  return { effect: asksPerson(plan) ? "asks" : "runs", summary: plan.summary, risk: plan.risk };
}

function summaryOf(decision: Exclude<Decision, { kind: "record" }>): DecisionSummary {
  if (decision.kind === "plan") return summaryOfPlan(decision.plan);
  return decision.kind === "wait"
    ? { effect: "waits", summary: decision.wait.summary, risk: null }
    : { effect: "done", summary: "Nothing to do.", risk: null };
}

/** Loads what a step was planned from, and gives the way to plan it again under any policy. */
export async function replayOf(
  engine: Engine,
  item: string,
  step: Step,
): Promise<(policy: Policy) => DecisionSummary> {
  const { state } = await engine.store.load(itemStream, item, step.input.version);
  const input = await loadInput(engine, item, step);
  return (policy) => summaryOf(planNext({ ...input, state, policy }).decision);
}

/** Each step is planned again from its own receipt. What a different decision would have led to is not followed. */
export async function whatIf(
  engine: Engine & { store: Queries },
  ...[policyText, filter]: Parameters<Operations["whatIf"]>
): ReturnType<Operations["whatIf"]> {
  const parsed = parsePolicy(policyText);
  if (!parsed.ok) throw new Refused(`Line ${parsed.error.line}: ${parsed.error.message}`);
  const changed: ChangedDecision[] = [];
  let steps = 0;
  let after: string | undefined;
  do {
    const page = await engine.store.steps({ ...filter, after, limit: PAGE });
    for (const { item, step } of page.rows) {
      const under = await replayOf(engine, item, step);
      const [was, wouldBe] = [summaryOfPlan(step.plan), under(parsed.policy)];
      if (JSON.stringify(was) !== JSON.stringify(wouldBe))
        changed.push({ step: step.id, item, plannedAt: step.plannedAt, was, wouldBe });
    }
    steps += page.rows.length;
    after = page.next ?? undefined;
  } while (after);
  return { steps, changed };
}
