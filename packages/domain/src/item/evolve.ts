import { produce } from "immer";
import type { Stamp } from "../words/decider";
import { hashOf } from "../words/hash";
import { countWait, NO_WAITS } from "./cycle";
import { streakAfter } from "./errors";
import { isSharedEvent, isStepEvent, type ItemEvent, type WaitEvent } from "./events";
import { evolveStep } from "./evolve-step";
import type { HoldChoice, SharedFact } from "./facts";
import { parseKey } from "./key";
import type { ItemKind } from "./kind";
import { isActive } from "./life";
import type { Snapshot } from "./plan/input";
import { afterRetry, mergeOf, subjectOf } from "./plan/rejection";
import type { WaitReason } from "./plan/wait";
import { noSetbacks } from "./setbacks";
import type { ItemState, OpenWait } from "./state";
import { NO_STATUS, statusAfter, type StatusEvent } from "./status/record";
import type { Terms } from "./terms";

export function initialItem<Work, T extends Terms>(
  kind: ItemKind<Snapshot, Work, T>,
  id: string,
): ItemState<Work, T> {
  return {
    key: parseKey(id, [kind.name]),
    token: "",
    title: "",
    url: "",
    startedAt: null,
    life: { status: "unstarted" },
    stage: "backlog",
    agent: null,
    hasTurn: false,
    step: null,
    wait: null,
    interrupted: null,
    setAside: null,
    hold: null,
    status: NO_STATUS,
    setbacks: noSetbacks(),
    errors: null,
    seen: null,
    rejections: [],
    waived: [],
    extensions: { iterations: 0, runs: 0, budget: 0 },
    lastAnswer: null,
    handled: [],
    runs: [],
    unread: [],
    waited: NO_WAITS,
    work: kind.initialWork,
  };
}

export function evolveItem<Work, T extends Terms>(
  kind: ItemKind<Snapshot, Work, T>,
  state: ItemState<Work, T>,
  event: ItemEvent<T>,
  stamp: Stamp,
): ItemState<Work, T> {
  return produce(state, (next: ItemState<Work, T>) => {
    const shared = isSharedEvent(event) ? event : null;
    if (shared && isStepEvent(shared)) evolveStep(next, shared, stamp);
    else if (shared) evolveShared(next, shared, stamp);
    kind.evolve(next, event, stamp);
    next.interrupted = next.wait?.isTransient ? waitToKeep(state) : null;
    if (shared) next.errors = streakAfter(next, shared, stamp.at);
    countWait(state, next, stamp.at);
  });
}

function waitToKeep({ wait, interrupted }: ItemState): OpenWait | null {
  if (wait?.isTransient) return interrupted;
  return wait?.ask || wait?.isOverdue ? wait : null;
}

/** An item stays next to merge only while what it waits for is its own merge. */
const KEEPS_TURN: WaitReason[] = ["firstCheck", "checks", "proof", "approval", "github"];

function evolveShared(
  state: ItemState,
  event: SharedFact | StatusEvent | WaitEvent,
  { at, actor }: Stamp,
): void {
  switch (event.type) {
    case "item.described":
      state.token ||= hashOf([state.key, at]).slice(0, 10);
      state.startedAt ??= at;
      state.title = event.title;
      state.url = event.url;
      break;
    case "item.started":
      state.life = { status: "working" };
      state.startedAt = at;
      state.waived = [];
      state.unread = [];
      state.waited = { ...NO_WAITS };
      clearSetbacks(state);
      break;
    case "item.moved":
      state.stage = event.stage;
      state.hasTurn = false;
      state.setbacks.falseStarts = null;
      break;
    case "item.parked":
      // A held item can be stopped or rolled back when it is over, and then stays over.
      if (isActive(state))
        state.life = { status: "parked", summary: event.summary, needsAttention: event.needsAttention };
      state.setbacks.falseStarts = null;
      release(state);
      break;
    case "item.retried":
      if (isActive(state)) state.life = { status: "working" };
      clearSetbacks(state);
      break;
    case "item.finished": {
      const id = `${state.token}-n${Date.parse(at).toString(36)}`;
      state.life = {
        status: "over",
        ending: event.outcome,
        notice: event.notice ? { id, text: event.notice, at } : null,
      };
      state.stage = event.outcome === "merged" ? "merged" : "closed";
      state.wait = null;
      state.setAside = null;
      state.hold = null;
      state.setbacks.falseStarts = null;
      release(state);
      break;
    }
    case "limit.extended":
      state.extensions[event.limit] += 1;
      break;
    case "input.handled":
      state.handled.push(...event.ids);
      break;
    case "results.read":
      state.unread = [];
      break;
    case "inbox.answered":
      state.lastAnswer = { id: event.id, by: event.by ?? actor.name };
      state.wait = null;
      if (state.life.status === "over") state.life.notice = null;
      break;
    case "agent.freed":
      state.agent = null;
      break;
    case "commit.rejected":
      state.rejections.push({
        subject: subjectOf(mergeOf(event.sha)),
        summary: "Merge the train",
        by: event.by,
        reason: null,
        isOfWork: false,
        stands: false,
      });
      break;
    case "hold.noticed":
      if (state.hold?.phase === "telling") state.hold.phase = "deciding";
      break;
    case "hold.resolved":
      resolveHold(state, event.choice);
      break;
    case "hold.rolledBack":
    case "hold.overtaken":
      state.hold = null;
      break;
    case "item.waiting": {
      const same = [state.wait, state.interrupted, state.setAside?.wait].find(
        (wait) => wait?.id === event.id,
      );
      state.wait = {
        ...event.wait,
        id: event.id,
        since: same?.since ?? at,
        isOverdue: same?.isOverdue ?? false,
      };
      if (!event.wait.isTransient && !event.wait.isAside) state.setAside = null;
      if (event.wait.reason === "parked" && state.life.status === "parked") state.life.isAtRest = true;
      if (event.wait.reason !== "github") state.agent = null;
      if (!KEEPS_TURN.includes(event.wait.reason)) state.hasTurn = false;
      break;
    }
    case "item.overdue":
      if (state.wait) state.wait.isOverdue = true;
      release(state);
      break;
    case "item.idle":
      state.wait = null;
      break;
    case "item.setAside": {
      const { step, interrupted, wait } = state;
      state.setAside = {
        wait: interrupted ?? (wait?.isTransient || wait?.reason === "approval" ? null : wait),
        step: step?.status === "awaiting" ? { id: step.id, hash: step.plan.hash } : null,
      };
      break;
    }
    case "status.sent":
    case "status.refused":
      state.status = statusAfter(state.status, event, at);
      break;
  }
}

function release(state: ItemState): void {
  state.agent = null;
  state.hasTurn = false;
}

function clearSetbacks(state: ItemState): void {
  state.setAside = null;
  state.setbacks = noSetbacks();
  state.rejections = afterRetry(state.rejections);
}

function resolveHold(state: ItemState, choice: HoldChoice): void {
  const { hold } = state;
  if (!hold) return;
  if (choice === "rollback") {
    hold.phase = "rollingBack";
    return;
  }
  if (choice === "verifyAgain") state.step = { ...hold.step, status: "verifying", endedAt: null };
  if (choice === "accept") {
    const accepted = (hold.step.verdict?.diffs ?? []).filter(({ weight }) => weight === "critical");
    state.waived.push(...accepted.map(({ path }) => path));
  }
  state.hold = null;
}
