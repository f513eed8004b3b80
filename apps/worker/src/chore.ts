import { setTimeout as sleep } from "node:timers/promises";

export interface Chore {
  /** Runs it now, or once more if it is running. */
  nudge(): void;
  stop(): Promise<void>;
}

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
      await job().catch(onError);
      await sleep(everyMs, undefined, { signal: pause.signal }).catch(() => undefined);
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
