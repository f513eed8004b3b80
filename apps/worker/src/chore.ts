import { setTimeout as sleep } from "node:timers/promises";

export interface Chore {
  /** Runs it now, or once more if it is running. */
  nudge(): void;
  stop(): Promise<void>;
}

/** After a failure: the least wait, however often it is nudged, and the most. */
const RETRY_MS = { least: 500, most: 30_000 };

/** Repeats a job, never two at once. An error is reported and the job goes on. */
export function startChore(
  job: () => Promise<void>,
  everyMs: number,
  onError: (error: unknown) => void,
): Chore {
  let pause = new AbortController();
  let isStopped = false;
  const running = (async () => {
    while (!isStopped) {
      pause = new AbortController();
      let waitMs = everyMs;
      try {
        await job();
      } catch (error) {
        onError(error);
        await sleep(RETRY_MS.least);
        waitMs = Math.min(everyMs, RETRY_MS.most);
      }
      await sleep(waitMs, undefined, { signal: pause.signal }).catch(() => undefined);
    }
  })();
  return {
    nudge: () => pause.abort(),
    stop() {
      isStopped = true;
      pause.abort();
      return running;
    },
  };
}
