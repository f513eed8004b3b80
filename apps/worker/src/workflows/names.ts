export const TASK_QUEUE = "checkweigh";

/** Runs have a queue for each runner, so that only a worker that has it takes them. */
export function runQueue(runner: string): string {
  return `checkweigh-run-${runner}`;
}

/** Only one process polls it, so a task that nobody takes there shows that the process is gone. */
export function processQueue(id: string): string {
  return `checkweigh-process-${id}`;
}
