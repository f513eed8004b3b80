import { EventEmitter, once } from "node:events";
import { joinActivities, type Joined, type Loop, type Next } from "@checkweigh/engine";
import type { ItemHost, StartedRuns, StepToRun } from "@checkweigh/engine/workflow";

const MAX_ACTIVITIES = 500;

/** Hosts an item's loop as far as its next wait. An activity is not retried: its error fails the scenario. */
export class ScenarioHost implements ItemHost {
  readonly wakeUp = { isPending: false };
  /** The wait at which the loop stopped, unless the item is done. */
  wait: { ms: number | null } | null = null;
  hasTakenStep = false;
  private activities = 0;
  private readonly joined: Joined;
  private readonly events = new EventEmitter();

  constructor(
    private readonly loop: Loop,
    private readonly item: string,
    now: () => string,
  ) {
    this.joined = joinActivities(
      {
        plan: (...args) => loop.plan(...args),
        execute: (...args) => this.takeStep(loop.execute(...args)),
        verify: (...args) => this.takeStep(loop.verify(...args)),
      },
      { now },
    );
  }

  plan(): Promise<Next> {
    this.countActivity();
    return this.joined.plan(this.item);
  }

  execute({ step }: { step: string }): Promise<Next> {
    return this.takeStep(this.loop.execute(this.item, step));
  }

  verify({ step }: { step: string }): Promise<Next> {
    return this.joined.verify(this.item, step);
  }

  startRuns({ step, runs }: StepToRun): StartedRuns {
    const abort = new AbortController();
    let haveEnded = false;
    this.hasTakenStep = true;
    const ended = Promise.all(
      runs.map(({ index }) => this.loop.run(this.item, step, index, abort.signal)),
    ).finally(() => {
      haveEnded = true;
      this.events.emit("changed");
    });
    return { ended, haveEnded: () => haveEnded, cancel: () => abort.abort() };
  }

  async shouldInterrupt({ step }: StepToRun): Promise<boolean> {
    try {
      return await this.loop.shouldInterrupt(this.item, step);
    } finally {
      // In a later task, so that the loop has already cancelled the runs if it is going to.
      setImmediate(() => this.events.emit("looked"));
    }
  }

  async until(isMet: () => boolean): Promise<void> {
    while (!isMet()) await once(this.events, "changed");
  }

  /** The time runs out at once. */
  async within(_ms: number, isMet: () => boolean): Promise<boolean> {
    return isMet();
  }

  /** The driver does the waiting, and then starts the loop afresh. */
  async waitForWakeUp(ms: number | null): Promise<void> {
    this.wait = { ms };
  }

  shouldRestart(): boolean {
    return this.wait !== null;
  }

  async wakeDuringRun(): Promise<void> {
    this.wakeUp.isPending = true;
    this.events.emit("changed");
    await once(this.events, "looked");
  }

  private async takeStep(activity: Promise<Next>): Promise<Next> {
    const next = await activity;
    this.countActivity();
    this.hasTakenStep ||= next.do !== "wait";
    return next;
  }

  private countActivity(): void {
    if (++this.activities > MAX_ACTIVITIES) throw new Error(`${this.item} goes round in circles.`);
  }
}
