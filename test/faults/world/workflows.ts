import { HOUR, MINUTE, repoId, SECOND } from "@checkweigh/domain";
import { joinActivities, type Joined, type Loop } from "@checkweigh/engine";
import { runItemLoop, runRepoLoop, type StartedRuns, type StepToRun } from "@checkweigh/engine/workflow";
import { REPO } from "../ports/github/hub";
import type { Dispatcher } from "./dispatcher";
import { POISONED_ITEM } from "./poison";
import { Waiter } from "./waiter";
import type { World } from "./world";

const POLL_MS = 15 * SECOND;
const LAST_CHORE_MS = 5 * MINUTE;
/** The longest that the watch leaves between two readings of a base. */
const WATCH_MS = 5 * MINUTE;
const RECOVERY_MS = 10 * MINUTE;
const REVIVE_MS = 10 * SECOND;

/** Runs the engine's loops on the virtual clock, and wakes them as the worker's relay does. */
export class Workflows {
  private readonly running = new Map<string, Waiter>();
  private isPollerAsleep = false;

  constructor(
    private readonly world: World,
    private readonly dispatcher: Dispatcher,
  ) {
    const relay = (): void => void world.store.relay(async (ids) => ids.forEach((id) => this.signal(id)));
    world.on("wake", () => world.time.after(world.random.between(1, 50), relay));
    world.on("wake", () => world.tables.putOff.size > 0 && this.resumePolling());
    // A worker that stood still can start an item after its workflow has ended. The product's `revive` finds those.
    world.on("event", ({ stream }) => {
      if (this.running.has(stream)) return;
      world.time.after(REVIVE_MS, () => {
        if (!this.running.has(stream) && world.tables.items.get(stream)?.outcome === null)
          this.signal(stream);
      });
    });
  }

  /** Polls that could find nothing are skipped, so that a wait of days costs nothing. This ends the skipping. */
  resumePolling(): void {
    if (!this.isPollerAsleep) return;
    this.isPollerAsleep = false;
    this.world.time.after(this.world.random.between(0, POLL_MS), () => this.signal(repoId(REPO)));
  }

  signal(id: string): void {
    // Its proof would go on waking it.
    if (this.isGivenUp(id) && this.world.items.get(id)?.errors) return;
    const running = this.running.get(id);
    if (running) return running.wake();
    const waiter = new Waiter(this.world.time);
    this.running.set(id, waiter);
    void (id === repoId(REPO) ? this.repository(waiter) : this.item(id, waiter));
  }

  private repository(waiter: Waiter): Promise<void> {
    return runRepoLoop({
      wakeUp: waiter.wakeUp,
      sweep: () => this.sweep(),
      sleep: (ms) => this.world.time.sleep(ms),
      waitForWakeUp: (ms) => waiter.waitForWakeUp(ms),
      shouldRestart: () => false,
    });
  }

  private async sweep(): Promise<number | null> {
    const { world } = this;
    const { notBeforeMs } = await this.dispatcher.retrying(REPO, "sweep", (loop) => loop.sweep(REPO));
    const quietMs = world.time.ms - Math.max(world.hub.latest.ms, world.lastStruckMs, world.rateLimitedUntil);
    // Only a poll sends a train, so polling goes on while an issue waits for one.
    const rows = world.tables.unfinished();
    const isTrainDue =
      rows.some(({ waitReason }) => waitReason === "train") && !rows.some(({ kind }) => kind === "train");
    const isChoreDue = world.setup.hasChore && world.time.ms < LAST_CHORE_MS;
    this.isPollerAsleep =
      !isTrainDue &&
      !isChoreDue &&
      quietMs > 3 * (world.setup.lagMs + POLL_MS) + (this.isWatching() ? WATCH_MS : 0);
    return this.isPollerAsleep ? null : Math.max(POLL_MS, notBeforeMs);
  }

  private isWatching(): boolean {
    const { setup, repo } = this.world;
    if (!setup.checksBases || !repo) return false;
    return repo.aftermath.incidents.length > 0 || repo.aftermath.merges.some(({ isWatched }) => isWatched);
  }

  private async item(item: string, waiter: Waiter): Promise<void> {
    const { dispatcher, world } = this;
    const joined = (loop: Loop): Joined => joinActivities(loop, world.time);
    await runItemLoop({
      wakeUp: waiter.wakeUp,
      plan: () => dispatcher.retrying(item, "plan", (loop) => joined(loop).plan(item)),
      execute: ({ step }) => dispatcher.retrying(item, "execute", (loop) => loop.execute(item, step)),
      verify: ({ step }) => dispatcher.retrying(item, "verify", (loop) => joined(loop).verify(item, step)),
      startRuns: (step) => this.startRuns(item, step, waiter),
      shouldInterrupt: ({ step }) =>
        dispatcher.retrying(item, "look again", (loop) => loop.shouldInterrupt(item, step)),
      until: (isMet) => waiter.within(null, isMet),
      within: (ms, isMet) => waiter.within(ms, isMet),
      waitForWakeUp: (ms) => waiter.waitForWakeUp(this.hasEnded(item) ? null : ms),
      shouldRestart: () => false,
    });
    this.running.delete(item);
  }

  /** An overdue item may look again for ever. It is in the inbox by now, so its story ends here. */
  private hasEnded(item: string): boolean {
    const { isCalm, items, setup, time } = this.world;
    const wait = items.get(item)?.wait;
    // Errors that faults caused end with them, which the item must have time to find.
    const mayRecover = wait?.isError && !this.isPoisoned(item) && time.ms < setup.calmMs + RECOVERY_MS;
    return this.isGivenUp(item) || (isCalm && wait?.isOverdue === true && !mayRecover);
  }

  private isPoisoned(item: string): boolean {
    return this.world.setup.poison !== null && item === POISONED_ITEM;
  }

  /** A poisoned item may try again for ever. */
  private isGivenUp(item: string): boolean {
    return this.isPoisoned(item) && this.world.time.ms > 2 * HOUR;
  }

  private startRuns(item: string, { step, runs }: StepToRun, waiter: Waiter): StartedRuns {
    const started = runs.map(({ index }) => ({ index, abort: new AbortController() }));
    let haveEnded = false;
    const ended = Promise.all(
      started.map(({ index, abort }) =>
        this.dispatcher.once(item, "run", (loop) => loop.run(item, step, index, abort.signal), abort),
      ),
    ).then(() => {
      haveEnded = true;
      waiter.recheck();
    });
    return { ended, haveEnded: () => haveEnded, cancel: () => started.forEach(({ abort }) => abort.abort()) };
  }
}
