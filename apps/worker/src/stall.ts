import { MINUTE, SECOND } from "@checkweigh/domain";
import type { Symptom } from "@checkweigh/engine";

/** Temporal gives up on an activity that has been silent for this long. */
const STALL_MS = 10 * SECOND;

/** A blocked thread answers nothing, so this tells of the block for a minute after it. */
export function watchForStalls(onStall: (ms: number) => void): () => Symptom[] {
  let tickedAt = performance.now();
  let last = { endedAt: -Infinity, ms: 0 };
  setInterval(() => {
    const ms = performance.now() - tickedAt;
    tickedAt += ms;
    if (ms < STALL_MS) return;
    last = { endedAt: tickedAt, ms };
    onStall(ms);
  }, SECOND).unref();
  return () =>
    performance.now() - last.endedAt < MINUTE
      ? [
          {
            isStopping: true,
            message: `The worker stalled for ${Math.round(last.ms / SECOND)} s. Read its log.`,
          },
        ]
      : [];
}
