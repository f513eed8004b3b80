import type { Command } from "../rules/commands/catalog";
import type { RunReport } from "../rules/runs/report";
import type { Verdict } from "../rules/verify/verdict";
import type { Stamp } from "../words/decider";
import type { Instant } from "../words/instant";
import type { StepEvent } from "./events";
import { handledIds, isHandled, recordId } from "./handled";
import type { Plan } from "./plan/plan";
import { subjectOf, type Rejection } from "./plan/rejection";
import { withFalseStart } from "./runs/false-starts";
import { reactionId } from "./slash/answered";
import type { ItemState } from "./state";
import type { CommandProgress, Step, StepStatus } from "./step";
import { isAside } from "./terms";

/** A step that has diverged. */
const holdId = handledIds("hold");

/** Edits a draft of the state. */
export function evolveStep(state: ItemState, event: StepEvent, { at }: Stamp): void {
  if (event.type === "step.planned") {
    state.step = newStep(event, at);
    if (!isAside(event.plan)) state.setAside = null;
    return;
  }
  const { step } = state;
  if (!step) return;
  const end = (status: StepStatus): void => {
    step.status = status;
    step.endedAt = at;
  };
  const progress = (index: number, change: Partial<CommandProgress>): void => {
    step.progress = step.progress.map((one, place) => (place === index ? { ...one, ...change } : one));
  };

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
      state.step = { ...step, ...event.replanned, status: "executing", clearedAt: at };
      state.agent = state.step.plan.agent ?? state.agent;
      state.hasTurn ||= state.step.plan.takesTurn;
      state.wait = null;
      break;
    case "step.leased":
      step.fence = event.fence;
      break;
    case "command.started":
      progress(event.index, { startedAt: at });
      // A write ends its wait only by ending, so that one which keeps failing backs off and reaches its deadline.
      if (step.plan.commands[event.index]?.kind === "agent.run") state.wait = null;
      noteReaction(state, step.plan.commands[event.index]);
      startRun(state, step, step.plan.commands[event.index], at);
      break;
    case "command.ended":
      state.wait = null;
      progress(event.index, {
        endedAt: at,
        made: event.made,
        refusal: event.refusal,
      });
      if (event.made && "about" in (step.plan.commands[event.index] ?? {}))
        state.handled.push(recordId({ id: event.made }));
      break;
    case "run.ended":
      progress(event.index, { endedAt: at });
      endRun(state, step.plan.commands[event.index], event.report, at);
      break;
    case "step.executed":
      step.status = "verifying";
      step.executedAt = at;
      break;
    case "step.reopened":
      step.status = "executing";
      step.executedAt = null;
      step.reopenings = (step.reopenings ?? 0) + 1;
      progress(event.index, { startedAt: null, endedAt: null });
      break;
    case "step.failed": {
      end("failed");
      step.failure = event.message;
      const { refusal } = state.setbacks;
      const count = refusal?.hash === step.plan.hash ? refusal.count + 1 : 1;
      if (!state.hold) state.setbacks.refusal = { hash: step.plan.hash, count, message: event.message, at };
      leaveHoldStep(state, step);
      break;
    }
    case "step.judged":
      end(event.verdict.status);
      step.verdict = event.verdict;
      if (event.verdict.status === "diverged") noteDivergence(step, event.verdict);
      state.wait = null;
      if (event.verdict.status !== "diverged") {
        state.seen = { updatedAt: event.updatedAt, at, step };
        state.setbacks.refusal = null;
      } else if (step.plan.transition === "notice") leaveHoldStep(state, step);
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

function noteDivergence(step: Step, { diffs }: Verdict): void {
  if (step.heldOver) step.stillDiffers = true;
  step.heldOver ??= diffs.filter(({ weight }) => weight === "critical").map(({ path }) => path);
}

function rejectionOf(plan: Plan, { by, reason }: Pick<Rejection, "by" | "reason">): Rejection {
  const isOfWork = plan.restsOn.branch !== undefined;
  return { subject: subjectOf(plan), summary: plan.summary, by, reason, isOfWork, stands: true };
}

function hold(state: ItemState, step: Step, at: Instant): void {
  // A step that diverges again when verified again has had its one notice.
  const wasTold = isHandled(state, holdId(step.id));
  state.handled.push(holdId(step.id));
  state.hold = {
    id: `${step.id}-h${Date.parse(at).toString(36)}`,
    step,
    since: at,
    phase: wasTold ? "deciding" : "telling",
  };
  state.agent = null;
  state.hasTurn = false;
  state.seen = null;
}

/** A hold's notice or rollback that comes to nothing leaves the hold as it was, for a person to decide. */
function leaveHoldStep({ hold }: ItemState, step: Step): void {
  if (!hold) return;
  if (step.plan.transition === "notice" && hold.phase === "telling") hold.phase = "deciding";
  if (step.plan.transition === "rollback") hold.phase = "deciding";
}

/** Noted before the write. If the step is cut short after it, our reaction is then not taken for another server's. */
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
  run.report = report;
  run.endedAt = at;
  // How an answer went says nothing of how the work is going.
  if (state.step && isAside(state.step.plan)) return;

  const cause = report.failure?.cause;
  state.setbacks.falseStarts =
    report.failure?.cause === "unavailable"
      ? withFalseStart(state.setbacks.falseStarts, report.failure.message, at)
      : null;
  const isAskedAgain = cause === "malformed" && before?.report?.failure?.cause !== "malformed";
  if (cause === "error" || (cause === "malformed" && !isAskedAgain)) state.setbacks.failures += 1;
  if (cause) return;
  state.setbacks.failures = report.tests.every(({ passed }) => passed) ? 0 : state.setbacks.failures + 1;
  if (run.role !== "implement") state.unread.push(run.id);
}
