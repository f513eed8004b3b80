import type { Loop, Next, Store } from "@checkweigh/engine";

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

/** Does what the workflows do, with a clock that can skip ahead. The workflows themselves are covered in test/e2e/. */
export class Driver {
  private readonly timers = new Map<string, number>();
  private readonly runs = new Map<string, { step: string; abort: AbortController }>();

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
    const { loop, nowMs } = this.parts;
    let next: Next = { do: "plan" };
    let followsVerify = false;
    let worked = false;
    this.timers.delete(item);
    for (let turn = 0; turn < 500; turn += 1) {
      if (next.do === "done") return worked;
      if (next.do === "wait") {
        if (next.ms !== null) this.timers.set(item, nowMs() + next.ms);
        return worked;
      }
      const doing: Next["do"] = next.do;
      if (next.do === "plan") next = await loop.plan(item, followsVerify);
      else if (next.do === "run") next = await this.run(item, next);
      else next = await loop[next.do](item, next.step);
      worked ||= doing !== "plan" && next.do !== "wait";
      followsVerify = doing === "verify";
    }
    throw new Error(`${item} goes round in circles.`);
  }

  /** What a wake-up during a run does. */
  async wakeDuringRun(item: string): Promise<void> {
    const run = this.runs.get(item);
    if (run && (await this.parts.loop.shouldInterrupt(item, run.step))) run.abort.abort();
  }

  private async run(item: string, { step, runs, summary }: Extract<Next, { do: "run" }>): Promise<Next> {
    const abort = new AbortController();
    this.runs.set(item, { step, abort });
    await Promise.all(runs.map(({ index }) => this.parts.loop.run(item, step, index, abort.signal)));
    this.runs.delete(item);
    return { do: "verify", step, summary };
  }
}
