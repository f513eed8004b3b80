import { hashOf } from "../../words/hash";
import { asksPerson } from "../gate";
import type { Decision, Plan } from "../plan/plan";
import { isMerge } from "../plan/rejection";
import type { Wait } from "../plan/wait";
import type { ItemState } from "../state";
import type { Offer } from "./record";

/** What the item's inbox entry puts to a person, if that is a plan or a proposal. */
export function offerOf({ step, interrupted, wait }: ItemState): Offer | null {
  return step?.status === "awaiting" ? offerOfPlan(step.plan) : offerOfWait(interrupted ?? wait);
}

/** What its entry will put to a person once this decision is recorded. */
export function offerIn(decision: Decision): Offer | null {
  if (decision.kind === "plan") return asksPerson(decision.plan) ? offerOfPlan(decision.plan) : null;
  return decision.kind === "wait" ? offerOfWait(decision.wait) : null;
}

function offerOfPlan(plan: Plan): Offer {
  return { hash: plan.hash, name: (isMerge(plan) && plan.restsOn.head) || plan.hash };
}

function offerOfWait(wait: Wait | null): Offer | null {
  if (wait?.ask?.kind !== "proposal") return null;
  const hash = hashOf(wait.subject ?? "");
  return { hash, name: hash };
}
