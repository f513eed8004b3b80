import { itemStream, planNext, repoId, repoStream } from "@checkweigh/domain";
import type { Engine } from "../engine";
import { gatherInput } from "../observe/input";
import { BrokenPolicy, Gone, Refused } from "../ports/failures";

/** Plans the item as if it had no events: only they say that its label or its command has been dealt with. */
export async function wouldStartAgain(engine: Engine, item: string): Promise<boolean> {
  const initial = itemStream.initialState(item);
  if (!(await engine.store.load(repoStream, repoId(initial.key.repo))).state.isConnected) return false;
  try {
    const input = await gatherInput(engine, initial);
    const { facts, decision } = planNext({ ...input, capacity: { ...input.capacity, pause: null } });
    const planned = decision.kind === "plan" ? decision.plan.facts : [];
    return [...facts, ...planned].some(({ type }) => type === "item.started");
  } catch (error) {
    if (error instanceof Gone) return false;
    throw error instanceof BrokenPolicy ? new Refused(error.message) : error;
  }
}
