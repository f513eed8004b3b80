import {
  gitHubWait,
  isAfter,
  isInEffect,
  isMerge,
  isOptional,
  kindOf,
  limitWait,
  plus,
  type Command,
  type ItemState,
  type Step,
} from "@checkweigh/domain";
import { handle, looksForItself, scopeOf } from "../commands/handlers";
import { changeLabels, groupIntoWrites } from "../commands/labels";
import { Lease, LeaseLost } from "../commands/lease";
import { lagOf, type Engine } from "../engine";
import { sendToItem } from "../log/send";
import { observerOf, policyOf } from "../observe/observe";
import { Refused } from "../ports/failures";
import { endLostRun } from "../run/end";
import { guard, waitOn } from "./guard";
import { inMergeLine } from "./merge-line";
import { PLAN, resume, waitUntil, type Next } from "./next";
import { OrderReader } from "./orders";
import { pace } from "./pace";
import { recheckMerge } from "./recheck";

/** Records the start, acts, records the result. The lease is refused unless the step has passed the gate. */
export function executeStep(engine: Engine, item: string, stepId: string): Promise<Next> {
  return guard(engine, item, async () => {
    const { state, refusal } = await sendToItem(engine, item, { type: "lease", step: stepId });
    const { step } = state;
    if (refusal || !step) return resume(state) ?? PLAN;

    const orders = new OrderReader(engine, state, step);
    for (const indexes of groupIntoWrites(step, state.key.kind === "issue" ? state.key.number : null)) {
      const [index = 0] = indexes;
      const command = step.plan.commands[index] as Command;
      const stop =
        command.kind === "agent.run"
          ? await endLostRun(engine, state, index, command)
          : await inMergeLine(engine.forge, state.key.repo, command, () =>
              executeCommand({ engine, item, state, step, orders }, indexes, command),
            );
      if (stop) return stop;
    }
    // No command was left to send, or the last was a lost run.
    const executed = await sendToItem(engine, item, {
      type: "markExecuted",
      step: step.id,
      fence: step.fence,
    });
    return resume(executed.state) ?? PLAN;
  });
}

type Effect = Exclude<Command, { kind: "agent.run" }>;

interface Execution {
  engine: Engine;
  item: string;
  state: ItemState;
  step: Step;
  orders: OrderReader;
}

/** `command` is the first of those at `indexes`, which share one write. Null if more are to come. */
async function executeCommand(
  execution: Execution,
  indexes: number[],
  command: Effect,
): Promise<Next | null> {
  const { engine, item, state, step } = execution;
  const [index = 0] = indexes;
  const fenced = { step: step.id, fence: step.fence };
  const end = async (made: string | null, refusal: string | null): Promise<Next | null> => {
    const sent = await sendToItem(engine, item, { type: "endCommands", ...fenced, indexes, made, refusal });
    if (sent.refusal) return PLAN;
    return sent.state.step?.status === "verifying" ? resume(sent.state) : null;
  };

  const triedAt = step.progress[index]?.startedAt;
  if (triedAt && !looksForItself(command)) {
    // The time is taken first: only a read that began after the lag shows that the write is not coming.
    const now = engine.clock.now();
    const settled = plus(triedAt, lagOf(engine));
    const mayLag = isAfter(settled, now);
    if (await showsEffect(engine, state, step, command, mayLag)) return end(null, null);
    // The error stays what the item is shown to wait for, until the write is tried again.
    if (mayLag && state.wait?.isError) return waitUntil(now, state.wait.summary, settled);
    if (mayLag)
      return waitOn(
        engine,
        item,
        gitHubWait({ state, now }, "Waiting to see whether a write arrived.", settled),
        step.id,
      );
  }

  const notBefore = await pace(engine, command);
  if (notBefore)
    return waitOn(engine, item, limitWait("Keeping within the limits on writes.", notBefore), step.id);
  const { reading, orders: before } = await execution.orders.read();
  const rechecks = reading && isMerge(step.plan);
  const calledOff = rechecks && (await recheckMerge(engine, item, state, step, reading));
  if (calledOff) return calledOff;
  // Planning again compares trees, which can take long enough for someone to say no.
  const orders = rechecks ? (await execution.orders.read()).orders : before;
  const heldAt = engine.clock.now();
  const started = await sendToItem(engine, item, { type: "startCommands", ...fenced, indexes, orders });
  if (started.refusal || started.state.step?.status !== "executing") return PLAN;
  try {
    const place = { engine, state, step, lease: new Lease(engine, item, step, heldAt) };
    const sharing = step.plan.commands.filter((_, at) => indexes.includes(at));
    const made = await (sharing.length > 1 ? changeLabels(sharing, scopeOf(place)) : handle(command, place));
    return await end(made, null);
  } catch (error) {
    if (error instanceof LeaseLost) return PLAN;
    if (!(error instanceof Refused)) throw error;
    if (isOptional(command)) return end(null, error.message);
    await sendToItem(engine, item, { type: "fail", ...fenced, message: error.message });
    return PLAN;
  }
}

/** A marker, a new commit or a merge cannot have existed before this step, so even a lagging read that shows one proves the write. */
function leavesUniqueTrace(command: Command): boolean {
  return (
    "marker" in command ||
    ["git.push", "git.pushTrain", "git.pushRevert", "github.merge"].includes(command.kind)
  );
}

/**
 * Whether the forge shows the command's write. A read that lags may show an old label that looks like the write, so
 * until the lag has passed only a read that is newer than the plan's counts.
 */
async function showsEffect(
  engine: Engine,
  state: ItemState,
  step: Step,
  command: Command,
  mayLag: boolean,
): Promise<boolean> {
  const kind = kindOf(state.key);
  const reading = await observerOf(state.key).read(engine, state);
  const isNewer = isAfter(kind.mark(reading).updatedAt, step.input.mark.updatedAt);
  if (mayLag && !isNewer && !leavesUniqueTrace(command)) return false;
  // A write that someone has since undone did arrive, and is not sent again over their change.
  return isInEffect(command, kind.tree(reading, state, policyOf(reading.repository)), (diff) =>
    kind.isPersonsDoing(diff, step, reading),
  );
}
