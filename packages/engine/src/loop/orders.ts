import {
  elapsed,
  isMerge,
  itemStream,
  kindOf,
  NO_ORDERS,
  repoId,
  repoStream,
  vetoOf,
  type Instant,
  type ItemState,
  type Orders,
  type Snapshot,
  type Step,
  type Veto,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { observerOf, policyOf } from "../observe/observe";
import { Gone } from "../ports/failures";
import { whyPaused } from "../repo/pause";

/** How long a reading may stand in for a new one. */
const FRESH_MS = 2000;

/** Gathers what `vetoOf` needs to know before one of a step's commands or runs begins. */
export class OrderReader {
  private onForge = NO_ORDERS;
  /** Null if the step has been held up since. */
  private readAt: Instant | null;

  constructor(
    private readonly engine: Engine,
    private readonly state: ItemState,
    private readonly step: Step,
  ) {
    this.readAt = state.wait ? null : (step.input.readAt ?? step.clearedAt ?? null);
  }

  /** The store is always asked. GitHub is asked if its last answer is no longer fresh, and that reading is returned. */
  async read(): Promise<{ orders: Orders; reading: Snapshot | null }> {
    const { engine, state } = this;
    const reading = await this.readForge();
    const carried = isMerge(this.step.plan) ? await this.vetoesOfCarried() : [];
    // Read last, so that a pause during the calls above is seen.
    const { state: repo } = await engine.store.load(repoStream, repoId(state.key.repo));
    const orders = {
      pause: await whyPaused(engine, repo),
      isShadow: repo.isShadow || this.onForge.isShadow,
      objections: [...this.onForge.objections, ...carried],
    };
    return { orders, reading };
  }

  private async readForge(): Promise<Snapshot | null> {
    const now = this.engine.clock.now();
    if (this.readAt && elapsed(this.readAt, now) < FRESH_MS) return null;
    const { reading, orders } = await ordersOnForge(this.engine, this.state);
    this.onForge = orders;
    this.readAt = now;
    return reading;
  }

  /** A train plans from its members' events, which can be a poll behind what is written on their issues. */
  private async vetoesOfCarried(): Promise<Veto[]> {
    const { engine, state, step } = this;
    const vetoes: Veto[] = [];
    for (const id of kindOf(state.key).carries?.(state) ?? []) {
      const member = (await engine.store.load(itemStream, id)).state;
      const veto = await ordersOnForge(engine, member).then(
        ({ orders }) => vetoOf(kindOf(member.key), step.plan, member, orders),
        (error: unknown) => {
          // Thrown on, this would be taken for the end of the train itself.
          if (error instanceof Gone) return { summary: error.message };
          throw error;
        },
      );
      if (!veto) continue;
      vetoes.push({ cause: "stop", summary: `#${member.key.number}: ${veto.summary}` });
      await engine.store.wake([{ id }]);
    }
    return vetoes;
  }
}

async function ordersOnForge(
  engine: Engine,
  state: ItemState,
): Promise<{ reading: Snapshot; orders: Orders }> {
  const reading = await observerOf(state.key).read(engine, state);
  const policy = policyOf(reading.repository);
  const objections = kindOf(state.key).objections({
    snapshot: reading,
    state,
    policy,
    now: engine.clock.now(),
  });
  return { reading, orders: { pause: null, isShadow: policy.shadow, objections } };
}
