import type { WakeUp } from "@checkweigh/engine/workflow";
import type { World } from "./world";

/** The waits of one workflow, on the virtual clock. It stands for Temporal's `condition` and the `wake` signal. */
export class Waiter {
  readonly wakeUp: WakeUp = { isPending: false };
  /** Ends the wait in progress if its condition now holds. */
  recheck = (): void => undefined;

  constructor(private readonly time: World["time"]) {}

  wake(): void {
    this.wakeUp.isPending = true;
    this.recheck();
  }

  async waitForWakeUp(ms: number | null): Promise<void> {
    await this.within(ms, () => this.wakeUp.isPending);
  }

  /** With a null `ms` there is no time limit. */
  async within(ms: number | null, isMet: () => boolean): Promise<boolean> {
    if (isMet()) return true;
    return new Promise((resolve) => {
      const cancelTimer = ms === null ? null : this.time.after(ms, () => resolve(false));
      this.recheck = () => {
        if (!isMet()) return;
        cancelTimer?.();
        resolve(true);
      };
    });
  }
}
