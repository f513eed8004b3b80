import {
  budgetId,
  budgetStream,
  failedRun,
  itemId,
  NO_ORDERS,
  type CommandOf,
  type ItemState,
  type RunReport,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { send, sendToItem } from "../log/send";

export type RunCommand = CommandOf<"agent.run">;

/**
 * Turns the run's reservation into what it used, then stores its report, after which it is never repeated. In that
 * order, a crash between the two leaves a lost run, which is noticed; in the other, a reservation that nothing frees.
 */
export async function endRun(
  engine: Engine,
  state: ItemState,
  index: number,
  command: RunCommand,
  report: RunReport,
): Promise<void> {
  const run = state.runs.find(({ id }) => id === command.id);
  if (!run) return;
  await send(engine, budgetStream, budgetId(state.key.repo, run.startedAt), {
    type: "settle",
    run: run.id,
    used: report.usage,
  });
  await sendToItem(engine, itemId(state.key), { type: "endRun", step: run.step, index, report });
}

/** Nobody knows what it used, so it is charged in full. `news` says what became of its edits. */
export function lostRun({ cap }: RunCommand, news: string | null): RunReport {
  const message = news ? `Its worker stopped. ${news}` : "Its worker stopped.";
  return failedRun("lost", message, { ...cap, estimated: true });
}

/** For a run whose activity is over but left no report. */
export async function endLostRun(
  engine: Engine,
  state: ItemState,
  index: number,
  command: RunCommand,
): Promise<null> {
  if (state.step?.progress[index]?.startedAt) {
    const news = command.role === "implement" ? "Any edits that it made were lost." : null;
    await endRun(engine, state, index, command, lostRun(command, news));
    return null;
  }
  const started = await sendToItem(engine, itemId(state.key), {
    type: "startRun",
    step: state.step?.id ?? "",
    index,
    // Nothing is run: this only records that no worker came.
    orders: NO_ORDERS,
  });
  if (!started.refusal)
    await endRun(
      engine,
      started.state,
      index,
      command,
      failedRun("unavailable", `No worker took up the run on ${command.runner}.`),
    );
  return null;
}
