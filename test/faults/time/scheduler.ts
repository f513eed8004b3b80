import type { Instant } from "@checkweigh/domain";

const EPOCH = Date.parse("2030-01-07T09:00:00Z");

interface Timer<Context> {
  at: number;
  context: Context | null;
  fire(): void;
}

/** The virtual clock. One timer fires at a time, and all that it sets off ends before the next. */
export class Scheduler<Context> {
  /** Milliseconds since the world began. */
  ms = 0;
  /** On whose behalf code is running. A timer inherits it from the code that set it. */
  context: Context | null = null;
  /** Latest first. */
  private readonly timers: Timer<Context>[] = [];

  now(aheadMs = 0): Instant {
    return new Date(EPOCH + this.ms + aheadMs).toISOString();
  }

  /** Returns the way to cancel it. */
  after(ms: number, fire: () => void): () => void {
    const timer = { at: this.ms + Math.max(0, ms), context: this.context, fire };
    this.timers.splice(this.timers.findLastIndex(({ at }) => at > timer.at) + 1, 0, timer);
    return () => {
      const index = this.timers.indexOf(timer);
      if (index >= 0) this.timers.splice(index, 1);
    };
  }

  sleep(ms: number): Promise<void> {
    return new Promise((resolve) => this.after(ms, resolve));
  }

  /** Fires timers until none is left, or until `shouldStop`. */
  async run(shouldStop: () => boolean): Promise<void> {
    for (;;) {
      // A tick that is asked for from a microtask comes only once no microtask is left.
      await Promise.resolve();
      await new Promise((resolve) => process.nextTick(resolve));
      const timer = shouldStop() ? undefined : this.timers.pop();
      if (!timer) return;
      this.ms = timer.at;
      this.context = timer.context;
      timer.fire();
    }
  }
}
