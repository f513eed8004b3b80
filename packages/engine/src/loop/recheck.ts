import { planNext, type ItemState, type Snapshot, type Step } from "@checkweigh/domain";
import type { Engine } from "../engine";
import { sendToItem } from "../log/send";
import { gatherInput } from "../observe/input";
import { waitOn } from "./guard";
import { PLAN, type Next } from "./next";

/**
 * A merge cannot be undone, and GitHub pins only its head. So one that has been held up since the gate is planned
 * again from a new reading, and called off if the plan is another. Null if it is the same.
 */
export async function recheckMerge(
  engine: Engine,
  item: string,
  state: ItemState,
  step: Step,
  reading: Snapshot,
): Promise<Next | null> {
  const { decision } = planNext(await gatherInput(engine, state, reading));
  if (decision.kind === "wait" && decision.wait.isTransient && decision.wait.reason !== "paused")
    return waitOn(engine, item, decision.wait);
  const plan = decision.kind === "plan" ? decision.plan : null;
  if (plan?.hash === step.plan.hash && (plan.approvedBy || !step.plan.approvedBy)) return null;
  await sendToItem(engine, item, { type: "callOff", step: step.id, fence: step.fence });
  return PLAN;
}
