import type { StartedRuns, StepToRun } from "@checkweigh/engine/workflow";
import {
  ActivityFailure,
  CancellationScope,
  isCancellation,
  patched,
  TimeoutFailure,
} from "@temporalio/workflow";
import { REJOIN_MS, rejoinActivity, runActivity } from "./activities";

/** A run that fails is not an error here: verification finds that it left no report. */
export function startRuns(item: string, { step, runs }: StepToRun): StartedRuns {
  const scope = new CancellationScope();
  let haveEnded = false;
  const ended = scope
    .run(() =>
      Promise.allSettled(
        runs.map(({ runner, summary, index }) =>
          runActivity(runner, summary)(item, step, index).catch(async (error: unknown) => {
            const queue = timeoutOf(error)?.lastHeartbeatDetails;
            if (typeof queue === "string" && patched("rejoin-runs"))
              await rejoin(scope, (isCancelled) =>
                rejoinActivity(queue, summary)(item, step, index, isCancelled),
              );
          }),
        ),
      ),
    )
    .then(() => (haveEnded = true));
  return { ended, haveEnded: () => haveEnded, cancel: () => scope.cancel() };
}

/** Missed heartbeats do not tell a worker that has died from one that slept, so it is asked. Throws if it is gone. */
async function rejoin(scope: CancellationScope, ask: (isCancelled: boolean) => Promise<void>): Promise<void> {
  for (;;) {
    const askedAt = Date.now();
    const isCancelled = scope.consideredCancelled;
    try {
      return await (isCancelled ? CancellationScope.nonCancellable(() => ask(true)) : ask(false));
    } catch (error) {
      const timeout = timeoutOf(error)?.timeoutType;
      // A timeout that comes this late shows that Temporal stood still too, so the worker has not had its chance.
      const hasSlept = timeout === "SCHEDULE_TO_START" && Date.now() - askedAt > 2 * REJOIN_MS;
      const isCancellationOwed = isCancellation(error) && !isCancelled;
      if (timeout !== "HEARTBEAT" && !hasSlept && !isCancellationOwed) throw error;
    }
  }
}

function timeoutOf(error: unknown): TimeoutFailure | null {
  return error instanceof ActivityFailure && error.cause instanceof TimeoutFailure ? error.cause : null;
}
