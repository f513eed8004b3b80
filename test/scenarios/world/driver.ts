import type { Loop, Store } from "@checkweigh/engine";
import { runItemLoop } from "@checkweigh/engine/workflow";
import { ScenarioHost } from "./host";

/** Timers up to this long, such as lag and back-off, pass while a scenario settles. */
const SHORT_MS = 15_000;
const MAX_ROUNDS = 60;

interface Parts {
  loop: Loop;
  store: Store;
  skip(ms: number): void;
  nowMs(): number;
  /** Resolves when GitHub has nothing more in motion. */
  idle(): Promise<void>;
}

/** Polls, delivers wake-ups and runs the engine's item loop, with a clock that can skip ahead. */
export class Driver {
  private readonly timers = new Map<string, number>();
  private readonly hosts = new Map<string, ScenarioHost>();

  constructor(public parts: Parts) {}

  /** Runs until nothing would happen without a person or a long wait. */
  async settle(): Promise<void> {
    const { store, idle, skip, nowMs } = this.parts;
    let skipped = 0;
    for (let round = 0; round < MAX_ROUNDS * 10; round += 1) {
      await idle();
      for (const { name } of await store.repos()) await this.parts.loop.sweep(name);
      const due = new Set([...this.timers].filter(([, at]) => at <= nowMs()).map(([id]) => id));
      while ((await store.relay(async (ids) => ids.forEach((id) => due.add(id)))) > 0);
      // The sweep above has answered these, and a timer that stayed due would keep the clock from skipping.
      for (const id of due) if (id.startsWith("repo:")) this.timers.delete(id);
      const items = [...due].filter((id) => !id.startsWith("repo:"));
      const worked = await Promise.all(items.map((id) => this.drive(id)));
      if (worked.includes(true)) {
        skipped = 0;
        continue;
      }
      if ((await store.relay(async (ids) => ids.forEach((id) => this.timers.set(id, 0)))) > 0) continue;
      const ahead = Math.max(0, Math.min(...this.timers.values()) - nowMs());
      if (skipped + ahead > SHORT_MS) return;
      skipped += Math.max(ahead, SHORT_MS / MAX_ROUNDS);
      skip(ahead);
    }
    throw new Error("The scenario does not settle.");
  }

  /** Takes one item as far as its next wait. Says whether it took a step. */
  async drive(item: string): Promise<boolean> {
    const host = new ScenarioHost(this.parts.loop, item, () => new Date(this.parts.nowMs()).toISOString());
    this.timers.delete(item);
    this.hosts.set(item, host);
    await runItemLoop(host);
    if (typeof host.wait?.ms === "number") this.timers.set(item, this.parts.nowMs() + host.wait.ms);
    return host.hasTakenStep;
  }

  /** Wakes an item whose agent is running, and resolves once the loop has acted on that. */
  async wakeDuringRun(item: string): Promise<void> {
    await this.hosts.get(item).wakeDuringRun();
  }
}
