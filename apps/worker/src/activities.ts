import type { Loop } from "@checkweigh/engine";
import { Context } from "@temporalio/activity";

export interface Activities extends Pick<Loop, "plan" | "execute" | "verify" | "shouldInterrupt"> {
  run(item: string, step: string, index: number): Promise<void>;
  /** Returns the time until the next. */
  sweep(repo: string): Promise<number>;
}

const HEARTBEAT_MS = 1000;

async function beating<Result>(work: Promise<Result>): Promise<Result> {
  const context = Context.current();
  const timer = setInterval(() => context.heartbeat(), HEARTBEAT_MS);
  try {
    return await work;
  } finally {
    clearInterval(timer);
  }
}

/** `prepare` is awaited before each activity. */
export function createActivities(loop: Loop, pollMs: number, prepare: () => Promise<unknown>): Activities {
  const doing = <Result>(work: () => Promise<Result>): Promise<Result> => beating(prepare().then(work));
  return {
    plan: (item, followsVerify) => doing(() => loop.plan(item, followsVerify)),
    execute: (item, step) => doing(() => loop.execute(item, step)),
    verify: (item, step) => doing(() => loop.verify(item, step)),
    shouldInterrupt: (item, step) => doing(() => loop.shouldInterrupt(item, step)),
    run: (item, step, index) =>
      doing(() => loop.run(item, step, index, Context.current().cancellationSignal)),
    sweep: async (repo) => Math.max(pollMs, (await doing(() => loop.sweep(repo))).notBeforeMs),
  };
}
