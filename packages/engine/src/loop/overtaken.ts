import { elapsed, itemStream, SECOND, type Instant, type ItemState } from "@checkweigh/domain";
import type { Engine } from "../engine";

/** Half of the time after which a silent activity is given to another worker. */
const SURELY_AWAITED_MS = 5 * SECOND;

/** Whether an activity that began then is too young for the workflow to have given up on it. */
export function isAwaited(clock: Pick<Engine["clock"], "now">, began: Instant): boolean {
  return elapsed(began, clock.now()) < SURELY_AWAITED_MS;
}

/**
 * The item's stream, for an activity that began at `began`, or with null at some unknown time.
 *
 * The workflow may have given up on a slow activity and gone to sleep on another's answer. If the slow one then ends
 * that wait, no timer or wake-up stands behind what it records, so the same append wakes the item. Replacing a wait
 * that soon ends by itself, as an error's does, wakes nothing: a slow error that repeats keeps its pauses.
 */
export function wakingIfOvertaken({ clock }: Engine, began: Instant | null): typeof itemStream {
  return {
    ...itemStream,
    project(before, after, recorded) {
      const projection = itemStream.project(before, after, recorded);
      if ((began && isAwaited(clock, began)) || !endsSleep(before, after)) return projection;
      return { ...projection, wake: [...(projection.wake ?? []), { id: recorded.stream }] };
    },
  };
}

function endsSleep({ wait }: ItemState, after: ItemState): boolean {
  if (!wait || wait.reason === after.wait?.reason) return false;
  return !wait.isTransient || wait.reason === "paused";
}
