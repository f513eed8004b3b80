import {
  brakesOf,
  budgetId,
  budgetStream,
  FLEET,
  fleetStream,
  hashOf,
  inLineSince,
  itemId,
  kindOf,
  pendingVerdicts,
  repoId,
  repoStream,
  type Capacity,
  type ItemState,
  type PlanInput,
  type QueuePlace,
  type RepoState,
  type Slash,
  type Snapshot,
} from "@checkweigh/domain";
import { gitOf, lagOf, type Engine } from "../engine";
import { liveWorkers } from "../health/live-workers";
import { whySuspended } from "../repo/pause";
import { observerOf, policyOf } from "./observe";
import type { Observer } from "./observer";

/** Gathers all that the planner is given. `reading` is one that verification has just made. */
export function gatherInput(engine: Engine, state: ItemState, reading?: Snapshot): Promise<PlanInput> {
  return gatherWith(engine, observerOf(state.key), state, reading);
}

/** The same, for a caller that knows the item's kind. */
export async function gatherWith<State extends ItemState, Reading extends Snapshot, Shot extends Snapshot>(
  engine: Engine,
  observer: Observer<State, Reading, Shot>,
  state: State,
  reading?: Reading,
): Promise<PlanInput<Shot> & { state: State }> {
  const kind = kindOf(state.key);
  const read = reading ?? (await observer.read(engine, state));
  const { state: repo } = await engine.store.load(repoStream, repoId(state.key.repo));
  const written = policyOf(read.repository);
  const policy = repo.isShadow ? { ...written, shadow: true } : written;
  const snapshot = await observer.complete(engine, state, read);
  const place: QueuePlace = {
    priority: kind.priority(snapshot, state),
    agentLimit: policy.limits.agents,
    maxWaiting:
      state.runs.length === 0 && kind.obeysBackPressure ? engine.settings.CHECKWEIGH_MAX_WAITING : null,
  };
  const capacity = await capacityFor(
    engine,
    state,
    repo,
    place.priority === 0 ? { ...place, maxWaiting: null } : place,
  );
  const observation = { snapshot, state, policy, now: engine.clock.now() };
  const deciders = await decidersAmong(engine, pendingVerdicts(kind, observation));
  return { ...observation, capacity: { ...capacity, deciders } };
}

async function decidersAmong({ store }: Engine, verdicts: Slash[]): Promise<Capacity["deciders"]> {
  const deciders: Capacity["deciders"] = {};
  for (const [id, login] of new Map(
    verdicts.map(({ comment: { author } }) => [author.accountId, author.login]),
  )) {
    const person = id && (await store.personWith({ id, login }));
    if (person) deciders[id] = person;
  }
  return deciders;
}

async function capacityFor(
  engine: Engine,
  state: ItemState,
  repoState: RepoState,
  place: QueuePlace,
): Promise<Capacity> {
  const { store, settings, forge, clock } = engine;
  const { repo } = state.key;
  const now = clock.now();
  const [isTurnFree, fleet, today, workers] = await Promise.all([
    store.isTurnFree(repo),
    store.load(fleetStream, FLEET),
    store.load(budgetStream, budgetId(repo, now)),
    liveWorkers(store, now),
  ]);
  const kept = state.agent && fleet.state.resting[state.agent] !== "paused" ? state.agent : null;
  const startedAt = inLineSince(kindOf(state.key), state, now);
  const agent = kept ?? (await store.offerAgent({ id: itemId(state.key), repo, startedAt, ...place }));
  return {
    agent,
    place,
    isBackedUp:
      !agent && place.maxWaiting !== null && (await store.countWaitingForPeople()) >= place.maxWaiting,
    isTurnFree,
    pause: whySuspended(fleet.state, repoState),
    brakes: brakesOf(repoState.aftermath),
    runners: [...new Set([settings, ...workers].flatMap(({ runners }) => Object.keys(runners)))],
    defaultRunner: settings.CHECKWEIGH_RUNNER,
    pausedRunners: fleet.state.pausedRunners,
    today: today.state,
    canSign:
      (forge.capabilities.apiCommits && settings.credential?.kind === "app") || gitOf(engine, repo).signs,
    lot: hashOf(["lot", settings.CHECKWEIGH_SECRET, itemId(state.key)]),
    lagMs: lagOf(engine),
    dashboardUrl: settings.CHECKWEIGH_URL,
  };
}
