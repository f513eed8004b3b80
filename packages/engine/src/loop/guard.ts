import {
  gitHubWait,
  isAfter,
  isUnderWay,
  itemStream,
  kindOf,
  outcomeOf,
  owedReversal,
  pausedWait,
  plus,
  repoId,
  repoStream,
  type Instant,
  type IssueState,
  type ItemState,
  type Wait,
} from "@checkweigh/domain";
import { lagOf, type Engine } from "../engine";
import { loadAlarms, noteFailure, noteRecovery } from "../health/alarms";
import { send, sendToItem } from "../log/send";
import { Conflict, Gone } from "../ports/failures";
import type { Loaded } from "../ports/store";
import { endOwnWork } from "../repo/disconnected";
import { pauseFor, whyPaused } from "../repo/pause";
import { waitAfter } from "./error-wait";
import { PLAN, waitUntil, type Next } from "./next";
import { wakingIfOvertaken } from "./overtaken";

type Work = (loaded: Loaded<ItemState>) => Promise<Next>;

/** Does one activity's work on an item, and turns whatever stops it into a wait with a reason. */
export async function guard(engine: Engine, item: string, work: Work): Promise<Next> {
  const source = { about: "item", item } as const;
  const began = engine.clock.now();
  try {
    const [loaded, alarms] = await Promise.all([engine.store.load(itemStream, item), loadAlarms(engine)]);
    let next: Next;
    try {
      next = await attempt(engine, item, began, loaded, work);
    } catch (error) {
      // The work may have begun the item's stream.
      const { state } = await engine.store.load(itemStream, item);
      const { step } = loaded.state;
      const wait = waitAfter(error, state, alarms, engine.clock.now());
      if (wait.reason === "fault" || (wait.isError && !state.token)) engine.onFault?.(error, item);
      next = await waitOn(engine, item, wait, isUnderWay(step) ? step.id : undefined, began);
      if (!state.token) {
        if (wait.isError) await noteFailure(engine, source, error);
        return next;
      }
    }
    await noteRecovery(engine, source, alarms);
    return next;
  } catch (error) {
    // Not even a wait could be recorded. The activity is tried again, and only an alarm can tell of it.
    await noteFailure(engine, source, error);
    throw error;
  }
}

/** Deals with what ends or pauses the work. Any other error is thrown. */
async function attempt(
  engine: Engine,
  item: string,
  began: Instant,
  loaded: Loaded<ItemState>,
  work: Work,
): Promise<Next> {
  const { state } = loaded;
  const { state: repo } = await engine.store.load(repoStream, repoId(state.key.repo));
  if (!repo.isConnected) {
    await endOwnWork(engine, item);
    return { do: "done" };
  }
  // An operator's pause lets a queued pull request be taken out of the queue, and vetoes everything else.
  const pause =
    kindOf(state.key).holdsQueuePlace?.(state) && !repo.pause ? null : await whyPaused(engine, repo);
  if (pause && !mustOutlastPause(state)) {
    await engine.store.putOffWake(repo.name, item);
    return { do: "done" };
  }
  if (pause) {
    const next = await waitOn(engine, item, pausedWait(pause), undefined, began);
    // A pause that ended just before this wait was recorded has not woken it.
    return (await whyPaused(engine, (await engine.store.load(repoStream, repoId(repo.name))).state))
      ? next
      : PLAN;
  }

  try {
    return await work(loaded);
  } catch (error) {
    const moment = { state, now: engine.clock.now() };
    if (error instanceof Conflict || (await pauseFor(engine, repo.name, error))) return PLAN;
    if (error instanceof Gone) {
      // A read that lags can be from before the item was made.
      const seenAt = state.startedAt ?? (isUnderWay(state.step) ? state.step.plannedAt : null);
      const shownBy = seenAt && plus(seenAt, lagOf(engine));
      if (shownBy && isAfter(shownBy, began))
        return waitOn(
          engine,
          item,
          gitHubWait(moment, "The forge does not show it yet.", shownBy),
          undefined,
          began,
        );
      await sendToItem(engine, item, { type: "vanish", notice: `${error.message} Work on it has ended.` });
      return { do: "done" };
    }
    throw error;
  }
}

/**
 * Whether the item is shown to wait out a pause: one in progress, a start that only the log knows of, an abandoned item
 * that is owed its clean-up, or an issue whose merge was reverted. Any other is only woken again afterwards.
 */
function mustOutlastPause(state: ItemState): boolean {
  if (state.key.kind === "issue" && owedReversal(state as IssueState)) return true;
  const outcome = outcomeOf(state);
  return outcome === null || outcome === "abandoned" || (outcome === "unstarted" && state.token !== "");
}

const UNTRACKED_RETRY_MS = 2000;

/**
 * `during` is the step that met the obstacle. If that is over, the item is planned again instead. `began` is when the
 * activity began.
 */
export async function waitOn(
  engine: Engine,
  item: string,
  wait: Wait,
  during?: string,
  began: Instant | null = null,
): Promise<Next> {
  const { state, refusal } = await send(engine, wakingIfOvertaken(engine, began), item, {
    type: "wait",
    id: engine.ids.next(),
    wait,
    during,
  });
  if (refusal) return PLAN;
  const next = waitUntil(engine.clock.now(), wait.summary, wait.until);
  return next.do === "wait" && !state.token
    ? { ...next, ms: Math.max(next.ms ?? 0, UNTRACKED_RETRY_MS) }
    : next;
}
