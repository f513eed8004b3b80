import { elapsed, MINUTE, planNext, type Command, type ItemState, type Step } from "@checkweigh/domain";
import type { Engine } from "../engine";
import { sendToItem } from "../log/send";
import { gatherInput } from "../observe/input";
import { waitOn } from "./guard";
import { PLAN, type Next } from "./next";

/**
 * A merge cannot be undone, and GitHub pins only its head. So one that a pause, a rate limit or an outage has held up
 * since the gate is planned again, and called off if the plan is another. Null if the command may be sent.
 */
export async function recheckMerge(
  engine: Engine,
  item: string,
  state: ItemState,
  step: Step,
  command: Command,
): Promise<Next | null> {
  if (command.kind !== "github.merge" && command.kind !== "github.enqueue") return null;
  const isLate =
    state.wait !== null ||
    step.progress.some(({ startedAt }) => startedAt) ||
    elapsed(step.decision?.at ?? step.plannedAt, engine.clock.now()) > MINUTE;
  if (!isLate) return null;

  const { decision } = planNext(await gatherInput(engine, state));
  if (decision.kind === "wait" && decision.wait.isTransient) return waitOn(engine, item, decision.wait);
  const plan = decision.kind === "plan" ? decision.plan : null;
  if (plan?.hash === step.plan.hash && (plan.approvedBy || !step.plan.approvedBy)) return null;
  await sendToItem(engine, item, { type: "callOff", step: step.id, fence: step.fence });
  return PLAN;
}
