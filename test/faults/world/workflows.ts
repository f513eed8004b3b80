import { HOUR, repoId, SECOND } from "@checkweigh/domain";
import type { Next } from "@checkweigh/engine";
import { REPO } from "../ports/github/hub";
import type { Dispatcher } from "./dispatcher";
import { POISONED_ITEM } from "./poison";
import type { World } from "./world";

const POLL_MS = 15 * SECOND;
const REVIVE_MS = 10 * SECOND;

class Bell {
  hasRung = false;
  private onRing = (): void => undefined;

  constructor(private readonly world: World) {}

  ring(): void {
    this.hasRung = true;
    this.onRing();
  }

  async wait(ms: number | null): Promise<void> {
    if (this.hasRung) return;
    await new Promise<void>((resolve) => {
      const cancel = ms === null ? null : this.world.time.after(ms, resolve);
      this.onRing = () => {
        cancel?.();
        resolve();
      };
    });
  }
}

/** What the workflows and the relay of apps/worker do, on the virtual clock. */
export class Workflows {
  private readonly bells = new Map<string, Bell>();
  private isPollerAsleep = false;

  constructor(
    private readonly world: World,
    private readonly dispatcher: Dispatcher,
  ) {
    const relay = (): void => void world.store.relay(async (ids) => ids.forEach((id) => this.signal(id)));
    world.on("wake", () => world.time.after(world.random.between(1, 50), relay));
    // A worker that stood still can start an item after its workflow has ended. The product's `revive` finds those.
    world.on("event", ({ stream }) => {
      if (this.bells.has(stream)) return;
      world.time.after(REVIVE_MS, () => {
        if (!this.bells.has(stream) && world.tables.items.get(stream)?.outcome === null) this.signal(stream);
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
    const running = this.bells.get(id);
    if (running) return running.ring();
    const bell = new Bell(this.world);
    this.bells.set(id, bell);
    void (id === repoId(REPO) ? this.repository(bell) : this.item(id, bell));
  }

  private async repository(bell: Bell): Promise<never> {
    const { world } = this;
    for (;;) {
      bell.hasRung = false;
      const { notBeforeMs } = await this.dispatcher.retrying(REPO, "sweep", (loop) => loop.sweep(REPO));
      const quietMs =
        world.time.ms - Math.max(world.hub.latest.ms, world.lastStruckMs, world.rateLimitedUntil);
      // It is a poll that sends a train, once an issue has waited for one.
      const rows = world.tables.unfinished();
      const isTrainDue =
        rows.some(({ waitReason }) => waitReason === "train") && !rows.some(({ kind }) => kind === "train");
      this.isPollerAsleep = !isTrainDue && quietMs > 3 * (world.setup.lagMs + POLL_MS);
      await bell.wait(this.isPollerAsleep ? null : Math.max(POLL_MS, notBeforeMs));
      if (bell.hasRung) await world.time.sleep(500);
    }
  }

  private async item(item: string, bell: Bell): Promise<void> {
    const { dispatcher } = this;
    const take = (name: "execute" | "verify", step: string): Promise<Next> =>
      dispatcher.retrying(item, name, (loop) => loop[name](item, step));
    let next: Next = { do: "plan" };
    let followsVerify = false;

    for (;;) {
      switch (next.do) {
        case "plan": {
          const usesReading = followsVerify;
          if (!usesReading) bell.hasRung = false;
          next = await dispatcher.retrying(item, "plan", (loop) => loop.plan(item, usesReading));
          followsVerify = false;
          break;
        }
        case "execute":
          next = await take("execute", next.step);
          break;
        case "run":
          await this.runAgents(item, next, bell);
          next = await take("verify", next.step);
          followsVerify = next.do === "plan";
          if (next.do === "run") next = { do: "execute", step: next.step, summary: next.summary };
          break;
        case "verify":
          bell.hasRung = false;
          next = await take("verify", next.step);
          followsVerify = next.do === "plan";
          break;
        case "wait":
          await bell.wait(this.hasEnded(item) ? null : next.ms);
          next = { do: "plan" };
          break;
        case "done":
          if (!bell.hasRung) return void this.bells.delete(item);
          next = { do: "plan" };
      }
    }
  }

  /** An overdue or a poisoned item may look again for ever. It is in the inbox by now, so its story ends here. */
  private hasEnded(item: string): boolean {
    const { isCalm, items, setup, time } = this.world;
    if (setup.poison && item === POISONED_ITEM && time.ms > 2 * HOUR) return true;
    return isCalm && items.get(item)?.wait?.isOverdue === true;
  }

  private async runAgents(
    item: string,
    { step, runs }: Extract<Next, { do: "run" }>,
    bell: Bell,
  ): Promise<void> {
    const { dispatcher, world } = this;
    const started = runs.map(({ index }) => ({ index, abort: new AbortController() }));
    let isOver = false;
    const ended = Promise.all(
      started.map(({ index, abort }) =>
        dispatcher.once(item, "run", (loop) => loop.run(item, step, index, abort.signal), abort),
      ),
    ).then(() => (isOver = true));

    while (!isOver) {
      await Promise.race([ended, bell.wait(null)]);
      if (!isOver) await Promise.race([ended, world.time.sleep(SECOND)]);
      if (isOver) break;
      bell.hasRung = false;
      if (!(await dispatcher.retrying(item, "look again", (loop) => loop.shouldInterrupt(item, step))))
        continue;
      for (const { abort } of started) abort.abort();
      break;
    }
    await ended;
  }
}
