import type { Next } from "../loop/next";
import type { Host } from "./host";

/** Wake-ups come in bursts, often from our own writes. Waiting this long lets one look cover a burst. */
const BURST_MS = 1000;

export type StepToTake = Extract<Next, { do: "execute" | "verify" | "run" }>;
export type StepToRun = Extract<Next, { do: "run" }>;

export interface StartedRuns {
  /** Settles once every run has ended, even after `cancel`. */
  ended: Promise<unknown>;
  /** True once `ended` has settled. */
  haveEnded(): boolean;
  cancel(): void;
}

/** The activities of one item. The host retries each until it answers, but gives a run only one attempt. */
export interface ItemHost extends Host {
  plan(): Promise<Next>;
  execute(step: StepToTake): Promise<Next>;
  verify(step: StepToTake): Promise<Next>;
  /** Starts the step's runs side by side. */
  startRuns(step: StepToRun): StartedRuns;
  shouldInterrupt(step: StepToRun): Promise<boolean>;
  /** Waits for `isMet`, which the host asks again after a wake-up and when the runs end. */
  until(isMet: () => boolean): Promise<unknown>;
  /** The same, for at most `ms`. False if the time ran out first. */
  within(ms: number, isMet: () => boolean): Promise<boolean>;
}

/** Takes an item to its end. It holds no rule about the work: each activity says what comes next. */
export async function runItemLoop(host: ItemHost): Promise<"done" | "restart"> {
  const { wakeUp } = host;
  let next: Next = { do: "plan" };
  let followsVerify = false;

  for (;;) {
    switch (next.do) {
      case "plan":
        if (host.shouldRestart()) return "restart";
        // Straight after verification, a wake-up is kept and causes another look. Open workflows replay that order.
        if (!followsVerify) wakeUp.isPending = false;
        next = await host.plan();
        followsVerify = false;
        break;
      case "execute":
        next = await host.execute(next);
        break;
      case "run": {
        const ran: string = next.step;
        await superviseRuns(host, next);
        next = await host.verify(next);
        followsVerify = next.do === "plan";
        // The step still asks for runs if a worker was lost before it began one. `execute` records that loss.
        if (next.do === "run" && next.step === ran)
          next = { do: "execute", step: ran, summary: next.summary };
        break;
      }
      case "verify":
        wakeUp.isPending = false;
        next = await host.verify(next);
        followsVerify = next.do === "plan";
        break;
      case "wait":
        await host.waitForWakeUp(next.ms, next.summary);
        next = { do: "plan" };
        break;
      case "done":
        if (!wakeUp.isPending) return "done";
        next = { do: "plan" };
    }
  }
}

/** Waits for a step's runs to end. After a wake-up it looks at the item again, and may cancel them. */
async function superviseRuns(host: ItemHost, step: StepToRun): Promise<void> {
  const { wakeUp } = host;
  const { ended, haveEnded, cancel } = host.startRuns(step);

  while (!haveEnded()) {
    await host.until(() => haveEnded() || wakeUp.isPending);
    if (haveEnded() || (await host.within(BURST_MS, haveEnded))) break;
    wakeUp.isPending = false;
    if (await host.shouldInterrupt(step)) {
      cancel();
      break;
    }
  }
  await ended;
}
