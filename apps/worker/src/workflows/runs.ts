import type { StartedRuns, StepToRun } from "@checkweigh/engine/workflow";
import { CancellationScope } from "@temporalio/workflow";
import { runActivity } from "./activities";

/** A run that fails is not an error here: verification finds that it left no report. */
export function startRuns(item: string, { step, runs }: StepToRun): StartedRuns {
  const scope = new CancellationScope();
  let haveEnded = false;
  const ended = scope
    .run(() =>
      Promise.allSettled(
        runs.map(({ runner, summary, index }) => runActivity(runner, summary)(item, step, index)),
      ),
    )
    .then(() => (haveEnded = true));
  return { ended, haveEnded: () => haveEnded, cancel: () => scope.cancel() };
}
