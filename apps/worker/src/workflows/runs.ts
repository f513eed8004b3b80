import type { Next } from "@checkweigh/engine";
import { CancellationScope, condition } from "@temporalio/workflow";
import { activities, runActivity } from "./activities";
import type { Bell } from "./wake";

/** Wake-ups come in bursts, often from our own writes. One look covers a burst. */
const SETTLE_MS = 1000;

/** Runs a step's agents side by side. A wake-up meanwhile observes again, and may cancel them. */
export async function runAgents(
  item: string,
  { step, runs }: Extract<Next, { do: "run" }>,
  bell: Bell,
): Promise<void> {
  const scope = new CancellationScope();
  let isOver = false;
  const ended = scope
    .run(() =>
      Promise.allSettled(
        runs.map(({ runner, summary, index }) => runActivity(runner, summary)(item, step, index)),
      ),
    )
    .then(() => (isOver = true));

  while (!isOver && !scope.consideredCancelled) {
    await condition(() => isOver || bell.hasRung);
    if (isOver || (await condition(() => isOver, SETTLE_MS))) break;
    bell.hasRung = false;
    if (await activities("Look again during the run").shouldInterrupt(item, step)) scope.cancel();
  }
  await ended;
}
