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

export function createActivities(loop: Loop, pollMs: number): Activities {
  return {
    plan: (item, followsVerify) => beating(loop.plan(item, followsVerify)),
    execute: (item, step) => beating(loop.execute(item, step)),
    verify: (item, step) => beating(loop.verify(item, step)),
    shouldInterrupt: (item, step) => beating(loop.shouldInterrupt(item, step)),
    run: (item, step, index) => beating(loop.run(item, step, index, Context.current().cancellationSignal)),
    sweep: async (repo) => Math.max(pollMs, (await beating(loop.sweep(repo))).notBeforeMs),
  };
}
