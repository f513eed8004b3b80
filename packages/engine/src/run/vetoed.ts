import { itemStream, kindOf, vetoOf, type ItemState, type Step } from "@checkweigh/domain";
import type { Engine } from "../engine";
import { sendToItem } from "../log/send";
import { OrderReader } from "../loop/orders";
import { Refused } from "../ports/failures";
import type { Runners } from "../ports/runners";

export interface StartedRun {
  state: ItemState;
  step: Step;
  /** These ask about a veto once more just before the agent starts, since checkout and set-up can take minutes. */
  runners: Runners;
}

/** Records the start of a run, which may have waited hours for a worker. Null if it may not begin. */
export async function startUnlessVetoed(
  { engine, runners }: { engine: Engine; runners: Runners },
  item: string,
  stepId: string,
  index: number,
): Promise<StartedRun | null> {
  const before = (await engine.store.load(itemStream, item)).state;
  if (before.step?.id !== stepId) return null;
  const { plan, fence } = before.step;
  const reader = new OrderReader(engine, before, before.step);
  const read = await reader.read().catch(() => null);
  if (!read) {
    // Nobody knows whether it is still wanted. Planning again meets the same error, and waits with it as the reason.
    if (before.step.progress.every(({ startedAt }) => !startedAt))
      await sendToItem(engine, item, { type: "callOff", step: stepId, fence });
    return null;
  }
  const { state, refusal } = await sendToItem(engine, item, {
    type: "startRun",
    step: stepId,
    index,
    orders: read.orders,
  });
  if (refusal || state.step?.status !== "executing") return null;

  const run: Runners["run"] = async (runner, request) => {
    const { orders } = await reader.read();
    const veto = vetoOf(kindOf(state.key), plan, (await engine.store.load(itemStream, item)).state, orders);
    if (veto) throw new Refused(veto.summary);
    return runners.run(runner, request);
  };
  return { state, step: state.step, runners: { run, script: (...args) => runners.script(...args) } };
}
