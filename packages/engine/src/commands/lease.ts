import { isAfter, itemStream, plus, type Instant, type Step } from "@checkweigh/domain";
import type { Engine } from "../engine";
import type { ForgeRepo } from "../ports/forge";

/** Shorter than the silence after which another worker is given the step. */
const GOOD_FOR_MS = 5000;

export class LeaseLost extends Error {
  override name = "LeaseLost";
}

/**
 * A worker's right to send one command's writes. The forge knows nothing of fences, so a worker that was frozen in
 * mid-command could write after another has finished the item: it would make a deleted branch again, for example.
 */
export class Lease {
  /** `heldAt` is a time at or after which the log showed that the step was this worker's. */
  constructor(
    private readonly engine: Pick<Engine, "store" | "clock">,
    private readonly item: string,
    private readonly step: Pick<Step, "id" | "fence">,
    private heldAt: Instant,
  ) {}

  /** Throws `LeaseLost` if another worker has the step. It reads the log only if the last answer is old. */
  readonly confirm = async (): Promise<void> => {
    const { store, clock } = this.engine;
    while (isAfter(clock.now(), plus(this.heldAt, GOOD_FOR_MS))) {
      const askedAt = clock.now();
      const { step } = (await store.load(itemStream, this.item)).state;
      if (step?.id !== this.step.id || step.fence !== this.step.fence)
        throw new LeaseLost(`Another worker has taken over step ${this.step.id}.`);
      this.heldAt = askedAt;
    }
  };

  /** The same repository, with the lease confirmed before each call. */
  guard(repo: ForgeRepo): ForgeRepo {
    return new Proxy(repo, {
      get: (target, name: keyof ForgeRepo) =>
        name === "isAttachment"
          ? target[name]
          : async (...args: unknown[]) => {
              await this.confirm();
              return Reflect.apply(target[name], target, args) as unknown;
            },
    });
  }
}
