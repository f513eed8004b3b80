import { elapsed, type Instant } from "../words/instant";
import type { WaitReason } from "./plan/wait";
import type { Cycle } from "./projection";
import type { ItemState, Waited } from "./state";

export const NO_WAITS: Waited = { checksMs: 0, peopleMs: 0 };

const WAITS_ON: Partial<Record<WaitReason, keyof Waited>> = {
  firstCheck: "checksMs",
  checks: "checksMs",
  proof: "checksMs",
  base: "checksMs",
  mergeQueue: "checksMs",
  bundled: "checksMs",
  approval: "peopleMs",
  hold: "peopleMs",
  rejected: "peopleMs",
  parked: "peopleMs",
  question: "peopleMs",
  proposal: "peopleMs",
  limit: "peopleMs",
  review: "peopleMs",
  label: "peopleMs",
  person: "peopleMs",
};

/** Adds the wait that an event has just ended, if any, to a draft of the state. */
export function countWait(before: ItemState, after: ItemState, at: Instant): void {
  const wait = before.interrupted ?? before.wait;
  const goesOn = [after.interrupted ?? after.wait, after.setAside?.wait].some(
    (open) => open?.id === wait?.id,
  );
  const part = wait && !goesOn && WAITS_ON[wait.reason];
  if (part) after.waited[part] += Math.max(0, elapsed(wait.since, at));
}

/**
 * Moves up to `ms` from `checksMs` to `peopleMs`, in a draft. The open wait's time can be moved too, which leaves
 * `checksMs` negative until that wait ends and is added.
 */
export function countAsPeople({ waited, wait, interrupted }: ItemState, ms: number, at: Instant): void {
  const open = interrupted ?? wait;
  const uncounted = open && WAITS_ON[open.reason] === "checksMs" ? elapsed(open.since, at) : 0;
  const moved = Math.max(0, Math.min(ms, waited.checksMs + uncounted));
  waited.checksMs -= moved;
  waited.peopleMs += moved;
}

/** Runs that overlap, as reviewers' do, count once. */
export function cycleOf({ runs, waited, startedAt }: ItemState): Cycle {
  let agentMs = 0;
  let counted = startedAt ? Date.parse(startedAt) : 0;
  for (const run of runs) {
    const end = Date.parse(run.endedAt ?? run.startedAt);
    agentMs += Math.max(0, end - Math.max(counted, Date.parse(run.startedAt)));
    counted = Math.max(counted, end);
  }
  return { agentMs, ...waited };
}
