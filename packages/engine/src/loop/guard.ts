import {
  faultWait,
  gitHubWait,
  isAfter,
  itemStream,
  MINUTE,
  pausedWait,
  plus,
  repoId,
  repoStream,
  type ItemState,
  type Wait,
} from "@checkweigh/domain";
import { lagOf, messageOf, type Engine } from "../engine";
import { sendToItem } from "../log/send";
import { Conflict, Gone, Refused, Unavailable } from "../ports/failures";
import type { Loaded } from "../ports/store";
import { pauseFor, whyPaused } from "../repo/pause";
import { PLAN, waitUntil, type Next } from "./next";

/** Does one activity's work on an item, and turns whatever stops it into a wait with a reason. */
export async function guard(
  engine: Engine,
  item: string,
  work: (loaded: Loaded<ItemState>) => Promise<Next>,
): Promise<Next> {
  const loaded = await engine.store.load(itemStream, item);
  const { state } = loaded;
  const { state: repo } = await engine.store.load(repoStream, repoId(state.key.repo));
  if (!repo.isConnected) return { do: "done" };
  const pause = await whyPaused(engine, repo);
  if (pause && !mustOutlastPause(state)) return { do: "done" };
  if (pause) {
    const next = await waitOn(engine, item, pausedWait(pause));
    // A pause that ended just before this wait was recorded has not woken it.
    return (await whyPaused(engine, (await engine.store.load(repoStream, repoId(repo.name))).state))
      ? next
      : PLAN;
  }

  const began = engine.clock.now();
  try {
    return await work(loaded);
  } catch (error) {
    const moment = { state, now: engine.clock.now() };
    if (error instanceof Conflict || (await pauseFor(engine, repo.name, error))) return PLAN;
    if (error instanceof Gone) {
      // A read that lags can be from before the item was made.
      const shownBy = state.startedAt && plus(state.startedAt, lagOf(engine));
      if (shownBy && isAfter(shownBy, began))
        return waitOn(engine, item, gitHubWait(moment, "GitHub does not show it yet.", shownBy));
      await sendToItem(engine, item, { type: "vanish", notice: `${error.message} Work on it has ended.` });
      return { do: "done" };
    }
    if (error instanceof Unavailable)
      return waitOn(engine, item, gitHubWait(moment, error.message, error.retryAt));
    const isRefusal = error instanceof Refused;
    // An item with no stream has no page to say it on.
    if (!isRefusal || !state.token) engine.onFault?.(error, item);
    const wait = isRefusal ? gitHubWait(moment, error.message) : faultWait(moment, messageOf(error));
    return waitOn(
      engine,
      item,
      state.token ? wait : { ...wait, until: plus(moment.now, UNTRACKED_REFUSAL_MS) },
    );
  }
}

/**
 * The poll that follows a pause finds what was asked for on GitHub. It finds neither a start that only the log knows
 * of, nor the clean-up that an abandoned item is owed.
 */
function mustOutlastPause({ outcome, token }: ItemState): boolean {
  return outcome === null || outcome === "abandoned" || (outcome === "unstarted" && token !== "");
}

const UNTRACKED_RETRY_MS = 2000;
/** The same call will get the same answer, and each try costs quota. */
const UNTRACKED_REFUSAL_MS = 2 * MINUTE;

export async function waitOn(engine: Engine, item: string, wait: Wait): Promise<Next> {
  const { state } = await sendToItem(engine, item, { type: "wait", id: engine.ids.next(), wait });
  const next = waitUntil(engine.clock.now(), wait.summary, wait.until);
  // With no stream there is no record to back off by.
  return next.do === "wait" && !state.token
    ? { ...next, ms: Math.max(next.ms ?? 0, UNTRACKED_RETRY_MS) }
    : next;
}
