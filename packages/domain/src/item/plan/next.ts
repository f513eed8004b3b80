import type { FieldDiff } from "../../rules/verify/tree";
import { judge } from "../../rules/verify/verdict";
import { DAY, elapsed, isAfter, plus, SECOND } from "../../words/instant";
import { withoutBidi } from "../../words/text/neutralise";
import { evolveItem } from "../evolve";
import type { Fact } from "../facts";
import type { ItemKind } from "../kind";
import type { ItemState } from "../state";
import { takeVerdict } from "../status/verdicts";
import { planHold } from "./hold";
import { ordersIn, type PlanInput } from "./input";
import { record, stuck, wait, type Decision, type Plan, type Waiting } from "./plan";
import { vetoOf, type Veto } from "./veto";
import { pausedWait, waitForGitHub, waitOnVeto } from "./waits";

export interface Planned {
  /** Input to record first. */
  facts: Fact[];
  /** The state once they are recorded. */
  state: ItemState;
  decision: Exclude<Decision, { kind: "record" }>;
  /** The decision is a plan that shadow mode keeps from running. It is recorded all the same. */
  isShadow: boolean;
}

const MAX_RECORDS = 200;
const MAX_REFUSALS = 3;

/** The planner. Pure: the same input always gives the same answer. */
export function planFor(kind: ItemKind, input: PlanInput): Planned {
  const stamp = { at: input.now, actor: { kind: "system", name: "planner" } } as const;
  const facts: Fact[] = [];
  let { state } = input;
  for (let turn = 0; turn < MAX_RECORDS; turn += 1) {
    const informed = withPlace(kind, { ...input, state });
    const decision = decide(kind, informed);
    if (decision.kind !== "record") {
      const isShadow = decision.kind === "plan" && vetoIn(kind, informed, decision.plan)?.cause === "shadow";
      return { facts, state, decision, isShadow };
    }
    facts.push(...decision.facts);
    state = decision.facts.reduce((current, fact) => evolveItem(kind, current, fact, stamp), state);
  }
  throw new Error(`The planner keeps recording ${facts.at(-1)?.type} without deciding anything.`);
}

/** A fact that has just been recorded may have sent the work back to an agent, and such work goes first in the queue. */
function withPlace(kind: ItemKind, input: PlanInput): PlanInput {
  const { snapshot, state, capacity } = input;
  if (kind.priority(snapshot, state) !== 0) return input;
  const place = { ...capacity.place, priority: 0, maxWaiting: null };
  return { ...input, capacity: { ...capacity, place, isBackedUp: false } };
}

function decide(kind: ItemKind, input: PlanInput): Decision {
  const next = decideWork(kind, input);
  // The end of shadow mode wakes an item that is over only if it has a step waiting, so there the reply is planned.
  const verdict = input.policy.shadow && next.kind !== "done" ? null : takeVerdict(kind, input, next);
  // Where not even a reply may be written, a verdict waits.
  const veto = verdict?.kind === "plan" && vetoIn(kind, input, verdict.plan);
  return verdict && (!veto || veto.cause === "shadow") ? verdict : next;
}

function decideWork(kind: ItemKind, input: PlanInput): Decision {
  const { state, snapshot } = input;
  if (isStale(kind, input))
    return waitForGitHub(input, "The forge is showing an older state than was last verified.");

  const decision = state.hold ? planHold(kind, input, state.hold) : kind.plan(input);
  const { title, url } = kind.headline(snapshot, state);
  const headline = { title: withoutBidi(title), url };
  const isWorthTracking = state.token !== "" || decision.kind !== "done";
  if (isWorthTracking && (headline.title !== state.title || headline.url !== state.url)) {
    return record({ type: "item.described", ...headline });
  }
  if (decision.kind === "wait" && input.capacity.pause) return wait(pausedWait(input.capacity.pause));
  if (decision.kind !== "plan") return decision;

  const { plan } = decision;
  const veto = vetoIn(kind, input, plan);
  // A hold reaches the inbox once its notice is out of the way, so a notice that may not be posted is left out.
  if (veto && veto.cause !== "pause" && plan.transition === "notice") return record(...plan.facts);
  if (veto && veto.cause !== "shadow") return waitOnVeto(veto);
  return waitAfterRefusal(plan, input) ?? decision;
}

function vetoIn(kind: ItemKind, input: PlanInput, plan: Plan): Veto | null {
  return vetoOf(kind, plan, input.state, ordersIn(input, kind.objections(input)));
}

function isStale(kind: ItemKind, { snapshot, state, policy, capacity, now }: PlanInput): boolean {
  const { seen, step } = state;
  if (!seen) return false;
  if (isAfter(seen.updatedAt, kind.mark(snapshot).updatedAt)) return true;
  // Timestamps are whole seconds, and a push moves none. So for a while the last step must still show.
  // A step that was called off before it began has changed nothing since.
  const wasUnbegun = step?.status === "superseded" && step.progress.every(({ startedAt }) => !startedAt);
  if (elapsed(seen.at, now) >= capacity.lagMs || (seen.step.id !== step?.id && !wasUnbegun)) return false;
  const tree = kind.tree(snapshot, state, policy);
  const byPerson = (diff: FieldDiff): boolean => kind.isPersonsDoing(diff, seen.step, snapshot);
  const { diffs } = judge(seen.step, tree, policy, byPerson, state.waived);
  return diffs.some(
    ({ weight, path }) => weight === "critical" && !/\.(iteration|projectStatus)$/.test(path),
  );
}

/** A plan that GitHub refused is not simply made again. */
function waitAfterRefusal(plan: Plan, { state, now }: PlanInput): Waiting | null {
  const { refusal } = state.setbacks;
  if (refusal?.hash !== plan.hash) return null;
  const summary = `“${plan.summary}” failed: ${refusal.message}`;
  if (refusal.count >= MAX_REFUSALS) return stuck("refused", summary);
  const until = plus(refusal.at, 2 * SECOND * 5 ** (refusal.count - 1));
  return isAfter(until, now) ? wait({ reason: "refused", summary, patienceMs: DAY, until }) : null;
}
