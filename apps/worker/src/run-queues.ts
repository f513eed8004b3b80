import { Worker, type WorkerOptions } from "@temporalio/worker";
import { runQueue } from "./workflows/names";

/** Polls the task queue of each runner whose runs this process takes, for no more runs than it has room for. */
export class RunQueues {
  private readonly polling = new Map<string, Worker>();
  private readonly running = new Set<Promise<void>>();

  constructor(private readonly options: Omit<WorkerOptions, "taskQueue">) {}

  /** `wanted` gives each runner's concurrency. */
  async follow(wanted: Record<string, number>): Promise<void> {
    for (const [runner, worker] of this.polling) {
      if (runner in wanted) continue;
      this.polling.delete(runner);
      if (worker.getState() === "RUNNING") worker.shutdown();
    }
    for (const [runner, concurrency] of Object.entries(wanted)) {
      if (this.polling.has(runner)) continue;
      const worker = await Worker.create({
        ...this.options,
        taskQueue: runQueue(runner),
        maxConcurrentActivityTaskExecutions: concurrency,
        maxConcurrentActivityTaskPolls: Math.min(2, concurrency),
      });
      this.polling.set(runner, worker);
      // Its failure is left unhandled, so that the process ends and is started again.
      const running = worker.run().finally(() => this.running.delete(running));
      this.running.add(running);
    }
  }

  async stop(): Promise<void> {
    await this.follow({});
    await Promise.all(this.running);
  }
}
