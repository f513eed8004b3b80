import { produce } from "immer";
import type { Stamp } from "../words/decider";
import { hashOf } from "../words/hash";
import { afterRetry, mergeOf, subjectOf } from "./plan/rejection";
import type { WaitReason } from "./plan/wait";
import { countWait, NO_WAITS } from "./cycle";
import { streakAfter } from "./errors";
import type { Fact, HoldChoice, ItemEvent, WaitEvent } from "./events";
import { evolveStep, isStepEvent } from "./evolve-step";
import { parseItemId } from "./key";
import { kindOf } from "../registry/kinds";
import type { ItemState, OpenWait } from "./state";

export function initialItem(id: string): ItemState {
  const key = parseItemId(id);
  return {
    key,
    token: "",
    title: "",
    url: "",
    startedAt: null,
    stage: "backlog",
    outcome: "unstarted",
    agent: null,
    hasTurn: false,
    step: null,
    wait: null,
    interrupted: null,
    hold: null,
    parked: null,
    rejections: [],
    queued: null,
    refusal: null,
    notice: null,
    waived: [],
    seen: null,
    handled: [],
    lastAnswer: null,
    unread: [],
    runs: [],
    failures: 0,
    falseStarts: null,
    errors: null,
    extensions: { iterations: 0, runs: 0, budget: 0 },
    waited: NO_WAITS,
    work: kindOf(key).initialWork,
  };
}

export function evolveItem(state: ItemState, event: ItemEvent, stamp: Stamp): ItemState {
  return produce(state, (next) => {
    if (isStepEvent(event)) evolveStep(next, event, stamp);
    else evolveShared(next, event, stamp);
    kindOf(state.key).evolve(next, event, stamp);
    next.interrupted = next.wait?.isTransient ? waitToKeep(state) : null;
    next.errors = streakAfter(next, event, stamp.at);
    countWait(state, next, stamp.at);
  });
}

function waitToKeep({ wait, interrupted }: ItemState): OpenWait | null {
  if (wait?.isTransient) return interrupted;
  return wait?.ask || wait?.isOverdue ? wait : null;
}

/** An item stays next to merge only while what it waits for is its own merge. */
const KEEPS_TURN: WaitReason[] = ["firstCheck", "checks", "approval", "github"];

function evolveShared(state: ItemState, event: Fact | WaitEvent, { at, actor }: Stamp): void {
  switch (event.type) {
    case "item.described":
      state.token ||= hashOf([state.key, at]).slice(0, 10);
      state.startedAt ??= at;
      Object.assign(state, { title: event.title, url: event.url });
      break;
    case "item.started":
      Object.assign(state, {
        startedAt: at,
        outcome: null,
        notice: null,
        waived: [],
        unread: [],
        queued: null,
      });
      state.waited = { ...NO_WAITS };
      clearSetbacks(state);
      break;
    case "item.moved":
      Object.assign(state, { stage: event.stage, hasTurn: false, falseStarts: null });
      break;
    case "item.parked":
      state.parked = { summary: event.summary, needsAttention: event.needsAttention };
      state.falseStarts = null;
      release(state);
      break;
    case "item.retried":
      clearSetbacks(state);
      break;
    case "item.finished":
      state.outcome = event.outcome;
      if (event.outcome !== "abandoned") state.queued = null;
      state.stage = event.outcome === "merged" ? "merged" : "closed";
      state.notice = event.notice
        ? { id: `${state.token}-n${Date.parse(at).toString(36)}`, text: event.notice, at }
        : null;
      Object.assign(state, { wait: null, hold: null, parked: null, falseStarts: null });
      release(state);
      break;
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
      state.lastAnswer = { id: event.id, by: actor.name };
      state.wait = null;
      state.notice = null;
      break;
    case "agent.freed":
      state.agent = null;
      break;
    case "pull.enqueued":
      state.queued = { ...state.queued, sha: event.sha, base: event.base, isVerified: true };
      break;
    case "pull.dequeued":
      state.queued = null;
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
      if (state.hold) state.hold.isNoticed = true;
      break;
    case "hold.resolved":
      resolveHold(state, event.choice);
      break;
    case "hold.rolledBack":
    case "hold.overtaken":
      state.hold = null;
      break;
    case "item.waiting": {
      const same = [state.wait, state.interrupted].find((wait) => wait?.id === event.id);
      state.wait = {
        ...event.wait,
        id: event.id,
        since: same?.since ?? at,
        isOverdue: same?.isOverdue ?? false,
      };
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
    default:
  }
}

function release(state: ItemState): void {
  Object.assign(state, { agent: null, hasTurn: false });
}

function clearSetbacks(state: ItemState): void {
  Object.assign(state, { parked: null, refusal: null, failures: 0, falseStarts: null });
  state.rejections = afterRetry(state.rejections);
}

function resolveHold(state: ItemState, choice: HoldChoice): void {
  const { hold } = state;
  if (!hold) return;
  if (choice === "rollback") {
    hold.isRollingBack = true;
    return;
  }
  if (choice === "verifyAgain") state.step = { ...hold.step, status: "verifying", endedAt: null };
  if (choice === "accept") {
    const accepted = (hold.step.verdict?.diffs ?? []).filter(({ weight }) => weight === "critical");
    state.waived.push(...accepted.map(({ path }) => path));
  }
  state.hold = null;
}
