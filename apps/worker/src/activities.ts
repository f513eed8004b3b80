import type { Joined, Loop, Next } from "@checkweigh/engine";
import { Context } from "@temporalio/activity";
import type { RunsInProgress } from "./runs-in-progress";

export interface Activities extends Pick<Loop, "execute" | "shouldInterrupt"> {
  plan(item: string): Promise<Next>;
  verify(item: string, step: string): Promise<Next>;
  run(item: string, step: string, index: number): Promise<void>;
  /** Waits for a run that this process began, in place of an activity that timed out. */
  rejoin(item: string, step: string, index: number, isCancelled: boolean): Promise<void>;
  /** Returns the time until the next. */
  sweep(repo: string): Promise<number>;
}

interface Parts {
  loop: Loop;
  joined: Joined;
  runs: RunsInProgress;
  /** The task queue that only this process polls. */
  ownQueue: string;
  pollMs: number;
  /** Awaited before each activity that begins work. */
  prepare(): Promise<unknown>;
}

type Work<Result> = (cancellation: AbortSignal) => Promise<Result>;

const HEARTBEAT_MS = 1000;

async function beating<Result>(work: Work<Result>, details?: string): Promise<Result> {
  const context = Context.current();
  if (details) context.heartbeat(details);
  const timer = setInterval(() => context.heartbeat(details), HEARTBEAT_MS);
  try {
    return await work(context.cancellationSignal);
  } finally {
    clearInterval(timer);
  }
}

function workflowRun(): string | undefined {
  return Context.current().info.workflowExecution?.runId;
}

export function createActivities({ loop, joined, runs, ownQueue, pollMs, prepare }: Parts): Activities {
  const doing = <Result>(work: Work<Result>, details?: string): Promise<Result> =>
    beating((cancellation) => prepare().then(() => work(cancellation)), details);
  /** For the activities that record an open run as lost. */
  const withoutRuns = <Result>(item: string, work: () => Promise<Result>): Promise<Result> =>
    doing((cancellation) => runs.endRunsOf(item, cancellation).then(work));
  return {
    plan: (item) => withoutRuns(item, () => joined.plan(item, workflowRun())),
    execute: (item, step) => withoutRuns(item, () => loop.execute(item, step)),
    verify: (item, step) => withoutRuns(item, () => joined.verify(item, step, workflowRun())),
    shouldInterrupt: (item, step) => doing(() => loop.shouldInterrupt(item, step)),
    // A timeout hands the workflow the last heartbeat's details, which tell it where to rejoin the run.
    run: (item, step, index) =>
      doing((cancellation) => runs.start([item, step, index], cancellation), ownQueue),
    rejoin: (item, step, index, isCancelled) =>
      beating((cancellation) => runs.rejoin([item, step, index], isCancelled, cancellation)),
    sweep: async (repo) => Math.max(pollMs, (await doing(() => loop.sweep(repo))).notBeforeMs),
  };
}
