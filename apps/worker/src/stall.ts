import { SECOND } from "@checkweigh/domain";
import type { Symptom } from "@checkweigh/engine";

/** Temporal gives up on an activity that has been silent for this long. */
const STALL_SECONDS = 10;
const TOLD_FOR_SECONDS = 60;

/** A blocked thread answers nothing, so this tells of the block for a minute after it. */
export function watchForStalls(secondsAwake: () => number, onStall: (ms: number) => void): () => Symptom[] {
  let tickedAt = secondsAwake();
  let last = { endedAt: -Infinity, seconds: 0 };
  setInterval(() => {
    const seconds = secondsAwake() - tickedAt;
    tickedAt += seconds;
    if (seconds < STALL_SECONDS) return;
    last = { endedAt: tickedAt, seconds };
    onStall(seconds * SECOND);
  }, SECOND).unref();
  return () =>
    secondsAwake() - last.endedAt < TOLD_FOR_SECONDS
      ? [{ isStopping: true, message: `The worker stalled for ${last.seconds} s. Read its log.` }]
      : [];
}
