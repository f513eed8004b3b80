import {
  budgetId,
  budgetStream,
  FLEET,
  fleetStream,
  itemId,
  kindOf,
  type Capacity,
  type ItemState,
  type PlanInput,
  type Snapshot,
} from "@checkweigh/domain";
import { gitOf, lagOf, type Engine } from "../engine";
import { observerOf, policyOf } from "./observe";

/** Gathers all that the planner is given. `reading` is one that verification has just made. */
export async function gatherInput(engine: Engine, state: ItemState, reading?: Snapshot): Promise<PlanInput> {
  const observer = observerOf(state.key);
  const read = reading ?? (await observer.read(engine, state));
  const policy = policyOf(read.repository);
  const snapshot = await observer.complete(engine, state, read);
  const capacity = await capacityFor(engine, state, kindOf(state.key).priority(snapshot, state));
  return { snapshot, state, policy, capacity, now: engine.clock.now() };
}

async function capacityFor(engine: Engine, state: ItemState, priority: number): Promise<Capacity> {
  const { store, settings, clock } = engine;
  const { repo } = state.key;
  const now = clock.now();
  const [agent, isTurnFree, fleet, today] = await Promise.all([
    state.agent ??
      store.offerAgent({
        id: itemId(state.key),
        priority,
        startedAt: state.outcome ? now : (state.startedAt ?? now),
      }),
    store.isTurnFree(repo),
    store.load(fleetStream, FLEET),
    store.load(budgetStream, budgetId(repo, now)),
  ]);
  return {
    agent,
    isTurnFree,
    runners: Object.keys(settings.runners),
    defaultRunner: settings.CHECKWEIGH_RUNNER,
    pausedRunners: fleet.state.pausedRunners,
    today: today.state,
    canSign: settings.credential.kind === "app" || gitOf(engine, repo).signs,
    lagMs: lagOf(engine),
    dashboardUrl: settings.CHECKWEIGH_URL,
  };
}
