import {
  canonical,
  confidenceFrom,
  deadlineOf,
  gate,
  kindOf,
  openRuns,
  pendingVerdicts,
  planNext,
  type Instant,
  type ItemState,
  type Plan,
  type PlanInput,
  type Step,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { saveInput } from "../log/inputs";
import { SYSTEM } from "../log/send";
import { gatherInput } from "../observe/input";
import { Conflict } from "../ports/failures";
import { watchOwnMerge } from "../repo/watch";
import { endLostRun } from "../run/end";
import { guard } from "./guard";
import { PLAN, resume, waitUntil, type Next } from "./next";
import { wakingIfOvertaken } from "./overtaken";
import { showStatus } from "./status";
import type { TimedReading } from "./verify";

export async function confidenceIn({ store }: Engine, { key }: ItemState, plan: Plan): Promise<number> {
  return confidenceFrom(await store.transitionRecord(key.repo, plan.transition));
}

/** Observes, plans and gates. */
export function planItem(
  engine: Engine,
  item: string,
  reading?: TimedReading,
  workflowRun?: string,
): Promise<Next> {
  const began = engine.clock.now();
  return guard(engine, item, async ({ state: before, version }) => {
    const underWay = resume(before);
    if (underWay) return underWay;
    // No activity is running them, or the workflow would not be planning.
    const lost = openRuns(before.step);
    for (const { index, command } of lost) await endLostRun(engine, before, index, command);
    if (lost.length > 0) return PLAN;

    const input = await gatherInput(engine, before, reading?.snapshot);
    const source = { version, readAt: reading?.at ?? began, workflowRun };
    await watchOwnMerge(engine, input);
    try {
      return await decide(engine, item, began, source, input);
    } catch (error) {
      if (!(error instanceof Conflict) || error.reason !== "agent" || before.wait?.reason === "agent")
        throw error;
      // Items that start together are all offered the same agent. In the queue, each is offered its own.
      return decide(engine, item, began, source, { ...input, capacity: { ...input.capacity, agent: null } });
    }
  });
}

/** Throws `Conflict` if the stream has moved on from `version`, or what the plan claims is taken. */
async function decide(
  engine: Engine,
  item: string,
  began: Instant,
  { version, readAt, workflowRun }: Pick<Step["input"], "version" | "readAt" | "workflowRun">,
  input: PlanInput,
): Promise<Next> {
  const { now, snapshot, state: before } = input;
  const { facts, state: informed, decision, isShadow } = planNext(input);
  const plan = decision.kind === "plan" ? decision.plan : null;
  const step = {
    blob: "",
    version,
    mark: kindOf(before.key).mark(snapshot),
    readAt,
    ...(workflowRun && { workflowRun }),
  };
  const context = {
    ids: { step: engine.ids.next(), wait: engine.ids.next() },
    input: step,
    confidence: 0,
    isShadow,
    now,
  };
  // Looking again at a plan that waits at the gate stores nothing.
  if (plan && gate(informed, decision, context).some(({ type }) => type.startsWith("step."))) {
    [step.blob, context.confidence] = await Promise.all([
      saveInput(engine, item, input),
      confidenceIn(engine, informed, plan),
    ]);
  }

  const events = [...facts, ...gate(informed, decision, context)];
  const { state } =
    events.length > 0
      ? await engine.store.append(wakingIfOvertaken(engine, began), item, {
          version,
          events,
          at: now,
          actor: SYSTEM,
        })
      : { state: before };
  const underWay = resume(state);
  // A step with no run is over in a moment, and the status is brought up to date after it.
  if (underWay && underWay.do !== "run") return underWay;
  const current = { ...input, state };
  const statusAt = await showStatus(engine, item, version + events.length, current);
  if (decision.kind === "done")
    return statusAt ? waitUntil(now, "The status comment may not show yet", statusAt) : { do: "done" };
  // A verdict is taken only once what it decides is back in the inbox.
  if (!underWay && events.length > 0 && pendingVerdicts(kindOf(state.key), current).length > 0) return PLAN;
  // What it now watches may have changed before it was being watched.
  if (state.wait?.watches && canonical(state.wait.watches) !== canonical(before.wait?.watches)) return PLAN;
  // The same goes for a pause or shadow mode that has just begun or ended, which wakes only the items that are in these waits.
  const reason = state.wait?.reason;
  if (
    (reason === "mergeQueue" || reason === "paused" || reason === "shadow") &&
    reason !== before.wait?.reason
  )
    return PLAN;
  const until = decision.kind === "wait" ? decision.wait.until : null;
  return (
    underWay ??
    waitUntil(
      now,
      state.wait?.summary ?? "",
      until,
      statusAt,
      state.wait?.isOverdue ? null : deadlineOf(state),
    )
  );
}
