import type { Command } from "../rules/commands/catalog";
import type { Stamp } from "../words/decider";
import { NOTICE, ROLLBACK } from "./plan/hold";
import type { Plan } from "./plan/plan";
import { subjectOf, type Rejection } from "./plan/rejection";
import { withFalseStart } from "./runs/false-starts";
import type { RunReport } from "../rules/runs/report";
import type { Instant } from "../words/instant";
import { reactionId } from "./slash/answered";
import type { ItemEvent, StepEvent } from "./events";
import type { ItemState } from "./state";
import type { Step, StepStatus } from "./step";

export function isStepEvent(event: ItemEvent): event is StepEvent {
  return /^(step|command|run)\./.test(event.type);
}

/** Edits a draft of the state. */
export function evolveStep(state: ItemState, event: StepEvent, { at }: Stamp): void {
  if (event.type === "step.planned") {
    state.step = newStep(event, at);
    return;
  }
  const { step } = state;
  if (!step) return;
  const end = (status: StepStatus): void => void Object.assign(step, { status, endedAt: at });

  switch (event.type) {
    case "step.approved":
      step.status = "approved";
      step.decision = { by: event.by, reason: event.reason, at };
      break;
    case "step.rejected":
      end("rejected");
      step.decision = { by: event.by, reason: event.reason, at };
      if (!state.hold) state.rejections.push(rejectionOf(step.plan, event));
      leaveHoldStep(state, step);
      break;
    case "step.superseded":
      end("superseded");
      break;
    case "step.shadowed":
      end("shadow");
      break;
    case "step.cleared":
      Object.assign(step, event.replanned, { status: "executing", clearedAt: at });
      state.agent = step.plan.agent ?? state.agent;
      state.hasTurn ||= step.plan.takesTurn;
      state.wait = null;
      break;
    case "step.leased":
      step.fence = event.fence;
      break;
    case "command.started":
      Object.assign(step.progress[event.index] ?? {}, { startedAt: at });
      // A write ends its wait only by ending, so that one which keeps failing backs off and reaches its deadline.
      if (step.plan.commands[event.index]?.kind === "agent.run") state.wait = null;
      noteReaction(state, step.plan.commands[event.index]);
      startRun(state, step, step.plan.commands[event.index], at);
      startQueueing(state, step.plan, step.plan.commands[event.index]);
      break;
    case "command.ended":
      state.wait = null;
      Object.assign(step.progress[event.index] ?? {}, {
        endedAt: at,
        made: event.made,
        refusal: event.refusal,
      });
      if (event.made && "about" in (step.plan.commands[event.index] ?? {})) state.handled.push(event.made);
      break;
    case "run.ended":
      Object.assign(step.progress[event.index] ?? {}, { endedAt: at });
      endRun(state, step.plan.commands[event.index], event.report, at);
      break;
    case "step.executed":
      Object.assign(step, { status: "verifying", executedAt: at });
      break;
    case "step.reopened":
      Object.assign(step, { status: "executing", executedAt: null, reopenings: (step.reopenings ?? 0) + 1 });
      Object.assign(step.progress[event.index] ?? {}, { startedAt: null, endedAt: null });
      break;
    case "step.failed": {
      end("failed");
      step.failure = event.message;
      if (step.plan.transition === "enqueue") state.queued = null;
      const count = state.refusal?.hash === step.plan.hash ? state.refusal.count + 1 : 1;
      if (!state.hold) state.refusal = { hash: step.plan.hash, count, message: event.message, at };
      leaveHoldStep(state, step);
      break;
    }
    case "step.judged":
      end(event.verdict.status);
      step.verdict = event.verdict;
      state.wait = null;
      if (event.verdict.status !== "diverged") {
        state.seen = { updatedAt: event.updatedAt, at, step };
        state.refusal = null;
      } else if (step.plan.transition === NOTICE) leaveHoldStep(state, step);
      else hold(state, step, at);
  }
}

function newStep(
  { id, plan, input, confidence }: Extract<StepEvent, { type: "step.planned" }>,
  at: Instant,
): Step {
  return {
    id,
    plan,
    input,
    confidence,
    plannedAt: at,
    status: "awaiting",
    decision: null,
    fence: 0,
    progress: plan.commands.map(() => ({ startedAt: null, endedAt: null, made: null, refusal: null })),
    executedAt: null,
    verdict: null,
    failure: null,
    endedAt: null,
  };
}

function rejectionOf(plan: Plan, { by, reason }: Pick<Rejection, "by" | "reason">): Rejection {
  const isOfWork = plan.restsOn.branch !== undefined;
  return { subject: subjectOf(plan), summary: plan.summary, by, reason, isOfWork, stands: true };
}

/** Noted at the start, because a step that is called off records nothing and yet its write may have arrived. */
function startQueueing(state: ItemState, { restsOn, approvedBy }: Plan, command: Command | undefined): void {
  if (command?.kind !== "github.enqueue") return;
  const { sha, base } = command;
  state.queued = { sha, base, change: restsOn.change, approvedBy, isVerified: false };
}

function hold(state: ItemState, step: Step, at: Instant): void {
  // A step that diverges again when verified again has had its one notice.
  const isNoticed = state.handled.includes(`hold-${step.id}`);
  state.handled.push(`hold-${step.id}`);
  state.hold = {
    id: `${step.id}-h${Date.parse(at).toString(36)}`,
    step,
    since: at,
    isNoticed,
    isRollingBack: false,
  };
  Object.assign(state, { agent: null, hasTurn: false, seen: null });
}

/** A hold's notice or rollback that comes to nothing leaves the hold as it was, for a person to decide. */
function leaveHoldStep({ hold }: ItemState, step: Step): void {
  if (!hold) return;
  if (step.plan.transition === NOTICE) hold.isNoticed = true;
  if (step.plan.transition === ROLLBACK) hold.isRollingBack = false;
}

/** A step can be cut short after its reaction, which must then not pass for another server's. */
function noteReaction({ handled }: ItemState, command: Command | undefined): void {
  if (command?.kind === "github.react") handled.push(reactionId(command.subjectId));
}

function startRun(state: ItemState, step: Step, command: Command | undefined, at: Instant): void {
  if (command?.kind !== "agent.run") return;
  const { id, role, runner, reviewer } = command;
  state.runs.push({ id, role, runner, reviewer, step: step.id, startedAt: at, endedAt: null, report: null });
}

function endRun(state: ItemState, command: Command | undefined, report: RunReport, at: Instant): void {
  const run = state.runs.find(({ id }) => command?.kind === "agent.run" && id === command.id);
  if (!run) return;
  const before = state.runs.findLast(
    (other) => other.report && other.role === run.role && other.reviewer === run.reviewer,
  );
  Object.assign(run, { report, endedAt: at });

  const cause = report.failure?.cause;
  state.falseStarts =
    report.failure?.cause === "unavailable"
      ? withFalseStart(state.falseStarts, report.failure.message, at)
      : null;
  const isAskedAgain = cause === "malformed" && before?.report?.failure?.cause !== "malformed";
  if (cause === "error" || (cause === "malformed" && !isAskedAgain)) state.failures += 1;
  if (cause) return;
  state.failures = report.tests.every(({ passed }) => passed) ? 0 : state.failures + 1;
  if (run.role !== "implement") state.unread.push(run.id);
}
