import {
  alarmKey,
  clip,
  ERROR_PATIENCE,
  errorWait,
  faultWait,
  HOUR,
  itemId,
  limitWait,
  plus,
  retryAfterErrors,
  type Alarms,
  type Instant,
  type ItemState,
  type Wait,
} from "@checkweigh/domain";
import { messageOf } from "../engine";
import { Refused, Unavailable } from "../ports/failures";

const MAX_MESSAGE = 2500;
/** The poll's entry tells of an outage, so the items that it holds up do not each add their own. */
const PATIENCE_IN_OUTAGE = 12 * HOUR;

/** What an item waits for after an error has stopped its work. */
export function waitAfter(error: unknown, state: ItemState, alarms: Alarms, now: Instant): Wait {
  const moment = { state, now };
  const message = clip(messageOf(error), MAX_MESSAGE);
  const since = state.errors?.since ?? alarms[alarmKey({ about: "item", item: itemId(state.key) })]?.since;
  const until = retryAfterErrors(since ?? now, now);

  if (error instanceof Unavailable) {
    if (error.retryAt && !error.isGuess) return limitWait(message, error.retryAt);
    const isOutage = alarmKey({ about: "poll", repo: state.key.repo }) in alarms;
    const patienceMs = isOutage ? PATIENCE_IN_OUTAGE : ERROR_PATIENCE;
    return { ...errorWait(moment, message), patienceMs, until: error.retryAt ?? until };
  }
  if (!(error instanceof Refused)) return { ...faultWait(moment, message), until };
  // Each try costs quota, and for an item that has not begun the same call will get the same answer.
  return { ...errorWait(moment, message), until: state.token ? until : plus(now, ERROR_PATIENCE) };
}
