import type { ItemState } from "../item/state";
import { elapsed, MINUTE, plus, SECOND, type Instant } from "../time/instant";
import { stuck, wait, type Decision } from "./plan";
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

export function gitHubWait(moment: Moment, summary: string, until?: Instant | null): Wait {
  return {
    reason: "github",
    summary,
    // Longer than a rate limit's hour.
    patienceMs: 90 * MINUTE,
    until: until ?? backOff(moment, "github", 2 * MINUTE),
    isTransient: true,
  };
}

export function waitForGitHub(moment: Moment, summary: string): Decision {
  return wait(gitHubWait(moment, summary));
}

/** An error in Checkweigh itself must not leave an item silently stuck. */
export function faultWait(moment: Moment, message: string): Wait {
  const until = backOff(moment, "fault", 10 * MINUTE);
  return {
    reason: "fault",
    summary: `Checkweigh hit an error: ${message}`,
    patienceMs: MINUTE,
    until,
    isTransient: true,
  };
}

export function pausedWait(message: string): Wait {
  return {
    reason: "paused",
    summary: `Paused. ${message}`,
    patienceMs: null,
    isTransient: true,
  };
}

export function waitWhileParked({ summary, needsAttention }: NonNullable<ItemState["parked"]>): Decision {
  return needsAttention
    ? stuck("parked", summary)
    : wait({ reason: "parked", summary, patienceMs: 7 * 24 * 60 * MINUTE });
}
