import { isAside, itemStream, kindOf, openRuns, parkingOf } from "@checkweigh/domain";
import type { Engine } from "../engine";
import { observerOf, policyOf } from "../observe/observe";
import { Gone } from "../ports/failures";
import type { Runners } from "../ports/runners";
import { sweep } from "../repo/sweep";
import { Baselines } from "../run/baseline";
import { runAgent } from "../run/run";
import { executeStep } from "./execute";
import type { Next } from "./next";
import { planItem } from "./plan";
import { verifyStep, type TimedReading } from "./verify";

/** The work of the activities. Each takes ids only, and trusts nothing but what it then reads from the store. */
export interface Loop {
  /** `reading` is one that verification has just made. */
  plan(item: string, workflowRun?: string, reading?: TimedReading): Promise<Next>;
  execute(item: string, step: string): Promise<Next>;
  /** `onJudged` is given the reading, if that settled the step. */
  verify(item: string, step: string, onJudged?: (reading: TimedReading) => void): Promise<Next>;
  run(item: string, step: string, index: number, signal: AbortSignal): Promise<void>;
  /** Whether the run has begun and has no report yet. */
  isRunOpen(item: string, step: string, index: number): Promise<boolean>;
  /** Whether the run in progress should be cancelled. */
  shouldInterrupt(item: string, step: string): Promise<boolean>;
  /** Polls a repository and wakes what has changed. Returns how long GitHub asks us to wait, if it does. */
  sweep(repo: string): Promise<{ notBeforeMs: number }>;
}

export function createLoop(engine: Engine, runners: Runners): Loop {
  const baselines = new Baselines(engine);
  return {
    plan: (item, workflowRun, reading) => planItem(engine, item, reading, workflowRun),
    execute: (item, step) => executeStep(engine, item, step),
    verify: (item, step, onJudged) => verifyStep(engine, item, step, onJudged),
    run: (item, step, index, signal) => runAgent({ engine, runners, baselines, signal }, item, step, index),
    async isRunOpen(item, step, index) {
      const { state } = await engine.store.load(itemStream, item);
      return state.step?.id === step && openRuns(state.step).some((run) => run.index === index);
    },
    shouldInterrupt: (item, step) => shouldInterrupt(engine, item, step),
    sweep: (repo) => sweep(engine, repo),
  };
}

async function shouldInterrupt(engine: Engine, item: string, step: string): Promise<boolean> {
  const { state } = await engine.store.load(itemStream, item);
  if (state.step?.id !== step || state.step.status === "superseded") return true;
  if (parkingOf(state)) {
    // A stopped item still answers questions. Only a stop that came since ends such a run.
    const planned = await engine.store.load(itemStream, item, state.step.input.version);
    if (!isAside(state.step.plan) || !parkingOf(planned.state)) return true;
  }
  try {
    const snapshot = await observerOf(state.key).read(engine, state);
    return (
      kindOf(state.key).interruption({
        snapshot,
        state,
        policy: policyOf(snapshot.repository),
        now: engine.clock.now(),
      }) !== null
    );
  } catch (error) {
    // A run that is paid for is not thrown away because GitHub cannot be read.
    return error instanceof Gone;
  }
}
