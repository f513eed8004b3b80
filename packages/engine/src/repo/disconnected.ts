import { itemStream, openRuns, repoOfAlarm, type Actor } from "@checkweigh/domain";
import type { Engine } from "../engine";
import { loadAlarms, noteRecovery } from "../health/alarms";
import { send, sendToItem } from "../log/send";
import { endLostRun } from "../run/end";

/** How long a write that is on its way is waited for. */
const WRITING = { tries: 25, ms: 200 };

/** The veto lets no further command begin, so each step that is writing ends with the command that it is in. */
export async function untilWritesEnd({ store, clock }: Engine, repo: string): Promise<void> {
  for (let tries = 0; tries < WRITING.tries; tries += 1) {
    if (!(await store.unfinishedItems({ repo })).some(({ isWriting }) => isWriting)) return;
    await clock.sleep(WRITING.ms);
  }
}

/** Ends these items of a disconnected repository, and clears its alarms. Safe to repeat, and never calls the forge. */
export async function endWork(engine: Engine, repo: string, items: string[], actor: Actor): Promise<void> {
  // A stream that cannot be read must not keep the others working, so its failure is thrown last.
  const failures: unknown[] = [];
  for (const id of items)
    await send(engine, itemStream, id, { type: "disconnect" }, actor).catch((error) => failures.push(error));
  // The wake-up is what cancels a run in progress.
  await engine.store.wake(items.map((id) => ({ id })));
  for (const { source } of Object.values(await loadAlarms(engine)))
    if (repoOfAlarm(source) === repo) await noteRecovery(engine, source);
  if (failures.length > 0) throw failures[0];
}

/** For the item's own loop. No activity is running its open runs, so it records them as lost. */
export async function endOwnWork(engine: Engine, item: string): Promise<void> {
  const { state } = await sendToItem(engine, item, { type: "disconnect" });
  for (const { index, command } of openRuns(state.step)) await endLostRun(engine, state, index, command);
}
