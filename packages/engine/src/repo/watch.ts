import {
  areMended,
  elapsed,
  isActive,
  issueId,
  issueStream,
  itemId,
  judgeIncident,
  judgeWatched,
  kindOf,
  MINUTE,
  owedReversal,
  repoId,
  repoStream,
  reversalsOf,
  revertStream,
  watchedOn,
  type AftermathEvent,
  type BaseLook,
  type Incident,
  type Instant,
  type PlanInput,
  type RepoState,
  type RevertState,
} from "@checkweigh/domain";
import { lagOf, type Engine } from "../engine";
import { send, sendToItem } from "../log/send";

/** Called before the item acts on its merge, so that no crash leaves the merge unwatched. Safe to repeat. */
export async function watchOwnMerge(engine: Engine, input: PlanInput): Promise<void> {
  const { state } = input;
  const merge = isActive(state) && kindOf(state.key).ownMerge?.(input);
  if (merge) await tell(engine, state.key.repo, [{ type: "watch.began", merge }]);
}

/** Looks at each base that has a watched merge or an incident. With neither, it makes no call. */
export async function keepWatch(engine: Engine, repo: RepoState): Promise<void> {
  const { name, aftermath } = repo;
  const bases = aftermath.merges.flatMap(({ merge, isWatched }) => (isWatched ? merge.base : []));
  for (const incident of aftermath.incidents) await followIncident(engine, name, incident);
  for (const base of new Set(bases)) {
    const { state } = await engine.store.load(repoStream, repoId(name));
    const newest = watchedOn(state.aftermath, base).at(-1);
    if (!newest || state.aftermath.incidents.some((incident) => incident.base === base)) continue;
    const look = await lookAt(engine, name, base, newest.at, `watch ${state.aftermath.reverts}`);
    if (!look) continue;
    const after = await tell(engine, name, judgeWatched(state.aftermath, look));
    const incident = after.aftermath.incidents.find((one) => one.base === base);
    if (incident) await callRevert(engine, name, incident);
  }
}

async function callRevert(engine: Engine, repo: string, incident: Incident): Promise<RevertState> {
  const { number, base, failures } = incident;
  const id = itemId({ repo, kind: "revert", number });
  const request = { type: "inquire", base, failures } as const;
  const { state } = await send(engine, revertStream, id, { type: "request", request });
  if (isActive(state) && !state.step && !state.wait) await engine.store.wake([{ id }]);
  return state;
}

async function followIncident(engine: Engine, repo: string, incident: Incident): Promise<void> {
  const revert = await callRevert(engine, repo, incident);
  const { culprit, merged, failures } = revert.work;
  // Until there is a culprit, the revert item reads the base itself.
  if (!culprit && isActive(revert)) return;
  const progress = `revert ${incident.number} ${isActive(revert)} ${merged?.commit}`;
  const look = await lookAt(engine, repo, incident.base, merged?.at ?? incident.since, progress);
  if (!look) return;
  // The issues come first: once the incident is settled, nothing tells them again.
  for (const { issue, reversal } of reversalsOf(revert.work)) {
    const id = issueId(repo, issue);
    await sendToItem(engine, id, { type: "request", request: { type: "reverted", reversal } });
    if (owedReversal((await engine.store.load(issueStream, id)).state)) await engine.store.wake([{ id }]);
  }
  if (isActive(revert) && areMended(look.line, failures))
    await engine.store.wake([{ id: itemId(revert.key) }]);
  await tell(engine, repo, judgeIncident(incident, revert, look));
}

async function tell(engine: Engine, repo: string, events: AftermathEvent[]): Promise<RepoState> {
  return (await send(engine, repoStream, repoId(repo), { type: "aftermath", events })).state;
}

const EAGER_MS = MINUTE;
const LONGEST_GAP_MS = 5 * MINUTE;

/** When this process last read each base, and for what. Losing it costs one reading. */
const lastLooks = new WeakMap<Engine, Map<string, { at: Instant; purpose: string }>>();

/** Reads the base at every poll at first, and then ever less often, unless the purpose is new. Null if it is not due. */
async function lookAt(
  engine: Engine,
  repo: string,
  base: string,
  since: Instant,
  purpose: string,
): Promise<BaseLook | null> {
  const now = engine.clock.now();
  const looks = lastLooks.get(engine) ?? new Map<string, { at: Instant; purpose: string }>();
  lastLooks.set(engine, looks);
  const key = `${repo} ${base}`;
  const last = looks.get(key);
  const age = elapsed(since, now);
  const gap = age < EAGER_MS ? 0 : Math.min(age / 3, LONGEST_GAP_MS);
  if (last?.purpose === purpose && elapsed(last.at, now) < gap) return null;
  const line = await engine.forge.repo(repo).readLine(base);
  looks.set(key, { at: now, purpose });
  return { base, line, now, lagMs: lagOf(engine) };
}
