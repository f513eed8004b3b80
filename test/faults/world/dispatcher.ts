import { SECOND } from "@checkweigh/domain";
import type { Loop } from "@checkweigh/engine";
import type { Memory } from "./agents";
import { reportError, startWorker, type Worker } from "./worker";
import type { Attempt, World } from "./world";

const WORKERS = 2;
const HEARTBEAT_MS = 10 * SECOND;
const FAILED = Symbol("failed");

type Activity<Result> = (loop: Loop) => Promise<Result>;

interface Host extends Worker {
  /** The attempts in progress, each with the way to give up on it. */
  attempts: Map<Attempt, () => void>;
}

/** Temporal's part: it hands activities to workers, notices missed heartbeats, and retries. */
export class Dispatcher {
  private readonly hosts = new Set<Host>();
  private started = 0;

  constructor(
    private readonly world: World,
    private readonly memory: Memory,
  ) {
    while (this.started < WORKERS) this.start();
  }

  async retrying<Result>(item: string, name: string, activity: Activity<Result>): Promise<Result> {
    for (let pause = 500; ; pause = Math.min(2 * pause, 15 * SECOND)) {
      const result = await this.once(item, name, activity);
      if (result !== FAILED) return result;
      await this.world.time.sleep(pause);
    }
  }

  async once<Result>(
    item: string,
    name: string,
    activity: Activity<Result>,
    abort?: AbortController,
  ): Promise<Result | typeof FAILED> {
    const { world } = this;
    const host = await this.poll();
    const attempt: Attempt = { item, abort, isTimedOut: false, fence: null, command: null };
    world.time.context = attempt;
    if (abort) world.runs.set(abort.signal, attempt);
    world.log(() => `${host.process.name} ${name} ${item}`);
    return new Promise((resolve) => {
      host.attempts.set(attempt, () => resolve(FAILED));
      void activity(host.loop)
        .catch((error: unknown): typeof FAILED => {
          reportError(world, error);
          return FAILED;
        })
        .then((result) => {
          host.attempts.delete(attempt);
          resolve(result);
        });
    });
  }

  private async poll(): Promise<Host> {
    const { time, random } = this.world;
    for (let pause = random.between(1, 30); ; pause = SECOND) {
      await time.sleep(pause);
      const ready = [...this.hosts].filter(({ process }) => process.isResponsive);
      if (ready.length > 0) return random.pick(ready);
    }
  }

  private start(): void {
    const { time, random } = this.world;
    const host: Host = {
      ...startWorker(this.world, `worker${++this.started}`, this.memory),
      attempts: new Map(),
    };
    this.hosts.add(host);
    host.process.onSilence = (ms) => {
      if (ms >= HEARTBEAT_MS) time.after(HEARTBEAT_MS, () => giveUpOn(host));
      if (host.process.isDead && this.hosts.delete(host))
        time.after(random.between(SECOND, 20 * SECOND), () => this.start());
    };
  }
}

function giveUpOn({ attempts }: Host): void {
  for (const [attempt, giveUp] of attempts) {
    attempt.isTimedOut = true;
    attempt.abort?.abort();
    giveUp();
  }
  attempts.clear();
}
