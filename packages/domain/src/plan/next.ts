import type { Fact } from "../item/events";
import { evolveItem } from "../item/evolve";
import type { ItemKind } from "../item/kind";
import { kindOf } from "../item/kinds";
import type { ItemState } from "../item/state";
import { DAY, elapsed, isAfter, plus, SECOND } from "../time/instant";
import type { FieldDiff } from "../verify/tree";
import { judge } from "../verify/verdict";
import { planHold } from "./hold";
import type { PlanInput } from "./input";
import { record, stuck, wait, type Decision, type Plan } from "./plan";
import { waitForGitHub } from "./waits";

export interface Next {
  /** Input to record first. */
  facts: Fact[];
  /** The state once they are recorded. */
  state: ItemState;
  decision: Exclude<Decision, { kind: "record" }>;
}

const MAX_RECORDS = 200;
const MAX_REFUSALS = 3;

/** The planner. Pure: the same input always gives the same answer. */
export function planNext(input: PlanInput): Next {
  const kind = kindOf(input.state.key);
  const stamp = { at: input.now, actor: { kind: "system", name: "planner" } } as const;
  const facts: Fact[] = [];
  let { state } = input;
  for (let turn = 0; turn < MAX_RECORDS; turn += 1) {
    const decision = decide(kind, withPlace(kind, { ...input, state }));
    if (decision.kind !== "record") return { facts, state, decision };
    facts.push(...decision.facts);
    state = decision.facts.reduce((current, fact) => evolveItem(current, fact, stamp), state);
  }
  throw new Error(`The planner keeps recording ${facts.at(-1)?.type} without deciding anything.`);
}

/** Input that has just been recorded may have made it returned work, which goes first. */
function withPlace(kind: ItemKind, input: PlanInput): PlanInput {
  const { snapshot, state, capacity } = input;
  if (kind.priority(snapshot, state) !== 0) return input;
  const place = { ...capacity.place, priority: 0, maxWaiting: null };
  return { ...input, capacity: { ...capacity, place, isBackedUp: false } };
}

function decide(kind: ItemKind, input: PlanInput): Decision {
  const { state, snapshot } = input;
  if (isStale(kind, input))
    return waitForGitHub(input, "GitHub is showing an older state than was last verified.");
  if (state.hold) return planHold(kind, input, state.hold);

  const decision = kind.plan(input);
  const headline = kind.headline(snapshot, state);
  const isWorthTracking = state.token !== "" || decision.kind !== "done";
  if (isWorthTracking && (headline.title !== state.title || headline.url !== state.url)) {
    return record({ type: "item.described", ...headline });
  }
  return decision.kind === "plan" ? (objectionTo(decision.plan, input) ?? decision) : decision;
}

function isStale(kind: ItemKind, { snapshot, state, policy, capacity, now }: PlanInput): boolean {
  const { seen } = state;
  if (!seen) return false;
  if (isAfter(seen.updatedAt, kind.mark(snapshot).updatedAt)) return true;
  // Timestamps are whole seconds, and a push moves none. So for a while the last step must still show.
  if (elapsed(seen.at, now) >= capacity.lagMs || seen.step.id !== state.step?.id) return false;
  const tree = kind.tree(snapshot, state, policy);
  const byPerson = (diff: FieldDiff): boolean => kind.isPersonsDoing(diff, seen.step, snapshot);
  const { diffs } = judge(seen.step, tree, policy, byPerson, state.waived);
  return diffs.some(
    ({ weight, path }) => weight === "critical" && !/\.(iteration|projectStatus)$/.test(path),
  );
}

/** A plan that a person rejected, or that GitHub refused, is not simply made again. */
function objectionTo(plan: Plan, { state: { rejection, refusal }, now }: PlanInput): Decision | null {
  if (rejection?.hash === plan.hash) {
    const summary = `${rejection.by} rejected “${plan.summary}”. It stays parked until something changes.`;
    return wait({ reason: "rejected", summary, patienceMs: DAY });
  }
  if (refusal?.hash !== plan.hash) return null;
  const summary = `“${plan.summary}” failed: ${refusal.message}`;
  if (refusal.count >= MAX_REFUSALS) return stuck("refused", summary);
  const until = plus(refusal.at, 2 * SECOND * 5 ** (refusal.count - 1));
  return isAfter(until, now) ? wait({ reason: "refused", summary, patienceMs: DAY, until }) : null;
}
