import { spent, type RunRecord } from "../rules/runs/report";
import { fieldOf } from "../rules/verify/verdict";
import type { Recorded } from "../words/decider";
import { plus, type Instant } from "../words/instant";
import { cycleOf } from "./cycle";
import type { ItemEvent } from "./events";
import { inboxRows } from "./inbox";
import { itemId } from "./key";
import type { ItemKind } from "./kind";
import { isActive, outcomeOf } from "./life";
import type { QueuePlace } from "./plan/wait";
import type { DiffRow, ItemRow, Projection, RunRow, StepRow } from "./projection";
import { standingOf } from "./standing";
import type { ItemState } from "./state";
import { isAtGate, isUnderWay, openRuns, type Step } from "./step";
import { resultOfStep } from "./step-result";

export function projectItem(
  kind: ItemKind,
  before: ItemState,
  after: ItemState,
  recorded: Omit<Recorded<ItemEvent>, "cursor">,
): Projection {
  const { event, at, actor, stream, version } = recorded;
  const { step } = after;
  const run =
    after.runs === before.runs ? undefined : after.runs.find((one, index) => one !== before.runs[index]);
  const wake = kind.concerns?.(before, after, event) ?? [];
  return {
    item: itemRow(kind, after, at),
    inbox: inboxRows(kind, after),
    step: step && step !== before.step ? stepRow(after, step) : undefined,
    run: run && runRow(after, run),
    diffs: step && event.type === "step.judged" ? diffRows(before, step, version, at) : undefined,
    wake: actor.kind === "person" ? [...wake, { id: stream }] : wake,
    digest: event.type === "step.judged" && step?.plan.risk === "low" ? step.id : undefined,
  };
}

export function deadlineOf({ wait, errors }: ItemState): Instant | null {
  if (!wait || wait.patienceMs === null) return null;
  return plus(wait.isError && errors ? errors.since : wait.since, wait.patienceMs);
}

/**
 * What orders the items of one priority that want an agent. Once one waits this must be what its row says, or two
 * could each give way to the other for ever. One that starts afresh goes to the back.
 */
export function inLineSince(kind: ItemKind, state: ItemState, now: Instant): Instant {
  return isActive(state) || state.wait?.reason === "agent" ? startOf(kind, state, now) : now;
}

function startOf(kind: ItemKind, state: ItemState, now: Instant): Instant {
  return kind.askedAt?.(state) ?? state.startedAt ?? state.wait?.since ?? now;
}

function itemRow(kind: ItemKind, state: ItemState, at: Instant): ItemRow {
  const { key, step, wait } = state;
  const { usd, tokens } = spent(state.runs);
  // Only a row with no outcome is woken when a pause or shadow mode ends, or when its workflow is lost.
  const isBusy =
    state.hold !== null ||
    isAtGate(step) ||
    isUnderWay(step) ||
    openRuns(step).length > 0 ||
    wait?.isAside ||
    wait?.reason === "paused" ||
    wait?.reason === "shadow";
  return {
    id: itemId(key),
    ...key,
    ...kind.summarise(state),
    title: state.title,
    url: state.url,
    stage: state.stage,
    standing: standingOf(state),
    outcome: isBusy ? null : outcomeOf(state),
    isHeld: state.hold !== null,
    agent: state.agent,
    turn: state.hasTurn ? key.repo : null,
    waitReason: wait?.reason ?? null,
    waitSummary: wait?.summary ?? null,
    waitSince: wait?.since ?? null,
    waitDeadline: deadlineOf(state),
    ...placeOf(state),
    watches: wait?.watches ?? [],
    activity: isUnderWay(step) ? step.plan.summary : null,
    isWriting:
      step?.status === "executing" && !wait && step.plan.commands.every(({ kind }) => kind !== "agent.run"),
    runs: state.runs.length,
    usd,
    tokens,
    cycle: outcomeOf(state) === "merged" ? cycleOf(state) : null,
    startedAt: startOf(kind, state, at),
    updatedAt: at,
  };
}

function stepRow({ key, runs }: ItemState, step: Step): StepRow {
  const { id, plannedAt, plan } = step;
  return {
    id,
    item: itemId(key),
    repo: key.repo,
    transition: plan.transition,
    risk: plan.risk,
    status: resultOfStep(step, runs),
    plannedAt,
    step,
  };
}

function runRow({ key }: ItemState, run: RunRecord): RunRow {
  const { id, runner, startedAt, endedAt } = run;
  const { usd, tokens } = spent([run]);
  return { id, item: itemId(key), repo: key.repo, runner, startedAt, endedAt, usd, tokens, run };
}

/** A diff that is found again when its step is verified again is the same diff. */
function diffRows({ key, step: before }: ItemState, step: Step, version: number, at: Instant): DiffRow[] {
  const known = (before?.verdict?.diffs ?? []).map(({ path }) => path);
  return (step.verdict?.diffs ?? [])
    .filter(({ path }) => !known.includes(path))
    .map((diff, index) => ({
      ...diff,
      id: `${step.id}-${version}-${index}`,
      step: step.id,
      item: itemId(key),
      repo: key.repo,
      transition: step.plan.transition,
      field: fieldOf(diff.path),
      at,
    }));
}

function placeOf({ wait, step }: ItemState): QueuePlace {
  return wait?.place ?? { priority: 0, agentLimit: step?.plan.agentLimit ?? null, maxWaiting: null };
}
