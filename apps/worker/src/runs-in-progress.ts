import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "@checkweigh/domain";
import type { Loop } from "@checkweigh/engine";

export type RunId = [item: string, step: string, index: number];

interface Run {
  id: RunId;
  abort: AbortController;
  ended: Promise<void>;
  /** The activities that wait for it. With none, a cancellation has no way to reach it. */
  followers: number;
}

/** Why Temporal cancels an activity that it has given up on, as it does when the machine has slept. */
const GIVEN_UP = ["TIMED_OUT", "NOT_FOUND"];
/** How long a run goes on with no follower. Counted in ticks, so that another sleep does not use it up. */
const MOST_SECONDS_ALONE = 60;
const VACANCY_POLL_MS = 100;

/** The runs of this process. Each outlives an activity that Temporal gives up on, so that another can rejoin it. */
export class RunsInProgress {
  private readonly runs = new Set<Run>();

  constructor(private readonly loop: Pick<Loop, "run" | "isRunOpen">) {}

  /** `activity` is the calling activity's cancellation signal, here and below. */
  async start(id: RunId, activity: AbortSignal): Promise<void> {
    const [item, step, index] = id;
    await this.vacate(
      ({ id: other }) => other[0] === item && (other[1] !== step || other[2] === index),
      activity,
    );
    const abort = new AbortController();
    const ended = this.loop.run(...id, abort.signal).finally(() => this.runs.delete(run));
    const run: Run = { id, abort, ended, followers: 0 };
    this.runs.add(run);
    await this.follow(run, activity);
  }

  /** Returns at once if the run is over. `isCancelled` passes on a cancellation that came while nothing followed it. */
  async rejoin(id: RunId, isCancelled: boolean, activity: AbortSignal): Promise<void> {
    const run = [...this.runs].find((one) => one.id.every((part, place) => part === id[place]));
    if (!run) return;
    if (isCancelled) run.abort.abort();
    await this.follow(run, activity);
  }

  /** Call when the item's workflow has gone on without its runs. Each then reports its own edits and cost. */
  endRunsOf(item: string, activity: AbortSignal): Promise<void> {
    return this.vacate(({ id }) => id[0] === item, activity);
  }

  async stop(): Promise<void> {
    for (const { abort } of this.runs) abort.abort();
    await Promise.allSettled([...this.runs].map(({ ended }) => ended));
  }

  /** A run that is still followed is only waited for: either it or the caller is about to be given up on. */
  private async vacate(isInTheWay: (run: Run) => boolean, activity: AbortSignal): Promise<void> {
    for (;;) {
      const inTheWay = [...this.runs].filter(isInTheWay);
      if (inTheWay.length === 0) return;
      activity.throwIfAborted();
      for (const { followers, abort } of inTheWay) if (followers === 0) abort.abort();
      await sleep(VACANCY_POLL_MS);
    }
  }

  private async follow(run: Run, activity: AbortSignal): Promise<void> {
    const givenUp = new Promise<never>((_, reject) => {
      const onCancel = (): void => {
        const reason = activity.reason as Error;
        if (GIVEN_UP.includes(reason.message)) reject(reason);
        else run.abort.abort();
      };
      if (activity.aborted) onCancel();
      else activity.addEventListener("abort", onCancel);
    });
    run.followers += 1;
    try {
      await Promise.race([run.ended, givenUp]);
    } finally {
      run.followers -= 1;
      this.watchAlone(run);
    }
  }

  /** Ends the run if nothing rejoins it, or as soon as another worker has recorded it as lost. */
  private watchAlone(run: Run): void {
    const isAlone = (): boolean => this.runs.has(run) && run.followers === 0;
    if (!isAlone()) return;
    let seconds = 0;
    const timer = setInterval(() => {
      if (!isAlone()) return clearInterval(timer);
      seconds += 1;
      if (seconds >= MOST_SECONDS_ALONE) return run.abort.abort();
      // The database may still be waking up, which is no reason to end the run.
      this.loop.isRunOpen(...run.id).then(
        (isOpen) => isOpen || run.abort.abort(),
        () => undefined,
      );
    }, SECOND);
  }
}
