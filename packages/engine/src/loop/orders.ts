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
  type Observation,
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
    const { observation, orders } = await ordersOnForge(this.engine, this.state);
    this.onForge = orders;
    this.readAt = now;
    return observation.snapshot;
  }

  /** A train plans from its members' events, which can be a poll behind what is written on their issues. */
  private async vetoesOfCarried(): Promise<Veto[]> {
    const { engine, state } = this;
    const vetoes: Veto[] = [];
    for (const id of kindOf(state.key).carries?.(state) ?? []) {
      const member = (await engine.store.load(itemStream, id)).state;
      const why = await this.whyNotCarry(member).catch(async (error: unknown) => {
        // Thrown on, this would be taken for the end of the train itself.
        if (error instanceof Gone) return error.message;
        // The member must meet the error too. Once that is in the inbox, the train goes on without it.
        if (member.errors?.isOverdue) return member.errors.summary;
        await engine.store.wake([{ id }]);
        throw error;
      });
      if (!why) continue;
      vetoes.push({ cause: "stop", summary: `#${member.key.number}: ${why}` });
      await engine.store.wake([{ id }]);
    }
    return vetoes;
  }

  private async whyNotCarry(member: ItemState): Promise<string | null> {
    const kind = kindOf(member.key);
    const { observation, orders } = await ordersOnForge(this.engine, member);
    return vetoOf(kind, this.step.plan, member, orders)?.summary ?? kind.whyNotCarried?.(observation) ?? null;
  }
}

async function ordersOnForge(
  engine: Engine,
  state: ItemState,
): Promise<{ observation: Observation; orders: Orders }> {
  const snapshot = await observerOf(state.key).read(engine, state);
  const policy = policyOf(snapshot.repository);
  const observation = { snapshot, state, policy, now: engine.clock.now() };
  const objections = kindOf(state.key).objections(observation);
  return { observation, orders: { pause: null, isShadow: policy.shadow, objections } };
}
