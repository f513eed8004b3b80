import {
  asksPerson,
  isActive,
  isUnderWay,
  planNext,
  supposePast,
  unhindered,
  type ItemState,
  type Plan,
  type PlanInput,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { gatherInput } from "../observe/input";
import { observerOf } from "../observe/observe";
import { briefBeforeCheckout } from "../run/brief";
import type { RunCommand } from "../run/end";
import type { NextPrompts } from "./operations";

/** More than the steps between any two runs. It also ends the search where a retry changes nothing. */
const MOST_SUPPOSED = 8;
const PATIENCE_MS = 60_000;

interface Foreseen {
  commands: RunCommand[];
  note: string | null;
}

export async function nextPrompts(engine: Engine, state: ItemState): Promise<NextPrompts> {
  const { commands, note } = underWay(state) ?? (await foresee(engine, await gatherInput(engine, state)));
  const fetching = { engine, key: state.key, signal: AbortSignal.timeout(PATIENCE_MS) };
  const runs = [];
  for (const command of commands) {
    const { role, runner, reviewer } = command;
    const { prompt, files } = await briefBeforeCheckout(fetching, command);
    runs.push({ role, runner, reviewer, prompt, files });
  }
  return { runs, note };
}

function runsIn({ commands }: Plan): RunCommand[] {
  return commands.filter((command) => command.kind === "agent.run");
}

function underWay({ step }: ItemState): Foreseen | null {
  const commands = isUnderWay(step) ? runsIn(step.plan) : [];
  const note = "This run is under way. The next depends on how it ends.";
  return commands.length > 0 ? { commands, note } : null;
}

async function foresee(engine: Engine, actual: PlanInput): Promise<Foreseen> {
  const hindrance = hindranceOf(actual);
  let input = unhindered(actual);
  for (let turn = 0; turn < MOST_SUPPOSED; turn++) {
    const planned = planNext(input);
    const commands = planned.decision.kind === "plan" ? runsIn(planned.decision.plan) : [];
    if (commands.length > 0) return { commands, note: hindrance };
    const next = supposePast(input, planned);
    if (!next) break;
    // A branch that has just been given a name has yet to be compared with its base.
    const snapshot = await observerOf(next.state.key).complete(engine, next.state, next.snapshot);
    input = { ...next, snapshot };
  }
  return { commands: [], note: `No run is next. ${standingOf(actual)}` };
}

/** Why the run does not begin now, if it does not. */
function hindranceOf(input: PlanInput): string | null {
  const { decision, isShadow } = planNext(input);
  if (decision.kind === "done") return "It is not being worked on. This is what it would get if started now.";
  if (decision.kind === "wait")
    return `This is what it would get if it went on now. ${decision.wait.summary}`;
  if (isShadow) return "Shadow mode is on, so this run does not begin.";
  return asksPerson(decision.plan) ? `First a person must approve: ${decision.plan.summary}.` : null;
}

function standingOf(input: PlanInput): string {
  const { decision, state } = planNext(input);
  if (decision.kind === "plan") return `The next step needs no agent: ${decision.plan.summary}.`;
  if (decision.kind === "done")
    return isActive(state) ? "There is nothing to do." : "It is not being worked on.";
  const { reason, summary } = decision.wait;
  return reason === "question" ? `It waits for the answer to a question: ${summary}` : summary;
}
