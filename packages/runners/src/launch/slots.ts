import type { LimitFunction } from "p-limit";

/** Does the work once a slot is free. Gives null at once if `signal` aborts while the work still waits. */
export function inSlot<T>(
  slots: LimitFunction,
  signal: AbortSignal,
  work: () => Promise<T>,
): Promise<T | null> {
  if (signal.aborted) return Promise.resolve(null);
  return new Promise((resolve, reject) => {
    const stopWaiting = (): void => resolve(null);
    signal.addEventListener("abort", stopWaiting);
    slots(() => {
      signal.removeEventListener("abort", stopWaiting);
      return signal.aborted ? null : work();
    }).then(resolve, reject);
  });
}
