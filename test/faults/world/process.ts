import { SECOND } from "@checkweigh/domain";
import type { World } from "./world";

const never = (): Promise<never> => new Promise(() => undefined);

/** A worker's process, which can die or stand still. All of its waiting goes through `sleep`. */
export class Process {
  isDead = false;
  /** Told when it stops responding, and for how long. */
  onSilence: (ms: number) => void = () => undefined;
  private resumesAt = 0;

  constructor(
    private readonly world: World,
    readonly name: string,
  ) {}

  get isResponsive(): boolean {
    return !this.isDead && this.world.time.ms >= this.resumesAt;
  }

  sleep(ms: number): Promise<void> {
    const { time, random } = this.world;
    return new Promise((resolve) => {
      const wake = (): void => {
        if (this.isResponsive) resolve();
        else if (!this.isDead) time.after(this.resumesAt - time.ms + random.between(0, 5), wake);
      };
      time.after(ms, wake);
    });
  }

  crash(): Promise<never> {
    this.world.log(() => `${this.name} dies`);
    this.isDead = true;
    this.world.hindrances.outage(this.world.time.ms);
    this.onSilence(Infinity);
    return never();
  }

  /** Mostly until just after another worker has taken over, when the two overlap. */
  pause(): Promise<void> {
    const { time, random } = this.world;
    const ms = random.between(10 * SECOND, random.pick([12, 12, 30, 120]) * SECOND);
    this.world.log(() => `${this.name} stands still for ${ms} ms`);
    this.resumesAt = time.ms + ms;
    this.world.hindrances.add({ kind: "standstill", fromMs: time.ms, toMs: this.resumesAt });
    this.onSilence(ms);
    return this.sleep(0);
  }
}
