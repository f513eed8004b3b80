import { itemStream, planNext } from "@checkweigh/domain";
import type { Engine } from "../engine";
import { gatherInput } from "../observe/input";
import { BrokenPolicy, Gone, Refused } from "../ports/failures";

/** Plans the item as if it had no events: only they say that its label or its command has been dealt with. */
export async function wouldStartAgain(engine: Engine, item: string): Promise<boolean> {
  try {
    const input = await gatherInput(engine, itemStream.initialState(item));
    const { facts, decision } = planNext({ ...input, capacity: { ...input.capacity, pause: null } });
    const planned = decision.kind === "plan" ? decision.plan.facts : [];
    return [...facts, ...planned].some(({ type }) => type === "item.started");
  } catch (error) {
    if (error instanceof Gone) return false;
    throw error instanceof BrokenPolicy ? new Refused(error.message) : error;
  }
}
