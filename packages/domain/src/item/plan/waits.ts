import { DAY, elapsed, MINUTE, plus, SECOND, type Instant } from "../../words/instant";
import type { Parked } from "../life";
import type { ItemState } from "../state";
import { stuck, wait, type Waiting } from "./plan";
import type { Veto } from "./veto";
import type { Wait, WaitReason } from "./wait";

interface Moment {
  state: ItemState;
  now: Instant;
}

/** When to look again at something that sends no wake-up: after half as long as it has lasted so far. */
export function backOff({ state, now }: Moment, reason: WaitReason, maxMs: number): Instant {
  const lasted = state.wait?.reason === reason ? elapsed(state.wait.since, now) : 0;
  return plus(now, Math.min(Math.max(lasted / 2, SECOND / 2), maxMs));
}

/** For GitHub to catch up with itself, which takes seconds. */
export function gitHubWait(moment: Moment, summary: string, until?: Instant | null): Wait {
  return {
    reason: "github",
    summary,
    patienceMs: 10 * MINUTE,
    until: until ?? backOff(moment, "github", 2 * MINUTE),
    isTransient: true,
  };
}

export function waitForGitHub(moment: Moment, summary: string): Waiting {
  return wait(gitHubWait(moment, summary));
}

/** For a rate limit that names its end, or for our own pacing. Its patience is longer than such a limit's hour. */
export function limitWait(summary: string, until: Instant): Wait {
  return { reason: "github", subject: "limit", summary, patienceMs: 90 * MINUTE, until, isTransient: true };
}

/** An error that has repeated for this long is in the inbox. */
export const ERROR_PATIENCE = 90 * SECOND;

/** When to try again after errors that began at `since`: by their deadline, so that it is not passed unseen. */
export function retryAfterErrors(since: Instant, now: Instant): Instant {
  const lasted = elapsed(since, now);
  const most = lasted < ERROR_PATIENCE ? ERROR_PATIENCE - lasted : 2 * MINUTE;
  return plus(now, Math.min(Math.max(lasted / 2, SECOND / 2), most));
}

/** After a call to GitHub, git or the database has failed. */
export function errorWait({ state, now }: Moment, summary: string): Wait {
  return {
    reason: "github",
    subject: "error",
    summary,
    patienceMs: ERROR_PATIENCE,
    until: retryAfterErrors(state.errors?.since ?? now, now),
    isTransient: true,
    isError: true,
  };
}

/** After an error in Checkweigh itself. */
export function faultWait(moment: Moment, message: string): Wait {
  return { ...errorWait(moment, `Checkweigh hit an error: ${message}`), reason: "fault" };
}

export function pausedWait(message: string): Wait {
  return {
    reason: "paused",
    summary: `Paused. ${message}`,
    patienceMs: null,
    isTransient: true,
  };
}

export function waitWhileParked({ summary, needsAttention }: Omit<Parked, "status">): Waiting {
  return needsAttention
    ? stuck("parked", summary)
    : wait({ reason: "parked", summary, patienceMs: 7 * 24 * 60 * MINUTE });
}

export function waitOnVeto({ cause, summary }: Veto): Waiting {
  if (cause === "pause") return wait(pausedWait(summary));
  if (cause === "label") return wait({ reason: "label", summary, patienceMs: 7 * DAY });
  if (cause !== "rejection") return waitWhileParked({ summary, needsAttention: false });
  return wait({
    reason: "rejected",
    summary: `${summary} It stays parked until the work changes or someone says to try again.`,
    patienceMs: DAY,
  });
}
