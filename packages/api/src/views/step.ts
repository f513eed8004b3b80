import {
  describeCommand,
  parseItemId,
  rollbackOf,
  type Command,
  type CommandProgress,
  type Instant,
  type ItemKindName,
  type Plan,
  type Risk,
  type Step,
  type StepResult,
  type StepRow,
} from "@checkweigh/domain";
import { hasCode } from "@checkweigh/engine";
import { diffView, outcomeViews, type FieldView, type OutcomeView } from "./outcomes";

export interface ListedStep extends Omit<StepRow, "step"> {
  summary: string;
  title: string;
  kind: ItemKindName;
  number: number;
  decidedBy: string | null;
  endedAt: Instant | null;
}

export interface CommandView {
  text: string;
  /** Set if the command is itself a reason for the plan's risk. */
  risk: Risk | null;
  state: "planned" | "started" | "done" | "refused" | "failed";
  /** What it made, or why the forge refused it. */
  result: string | null;
}

export interface StepView
  extends
    Pick<Step, "id" | "confidence" | "decision" | "failure">,
    Pick<Plan, "summary" | "transition" | "risk" | "reasons" | "notes" | "canRun" | "approvedBy" | "hash"> {
  status: StepResult;
  /** It diverged again when it was verified again. */
  stillDiffers: boolean;
  /** What writers have said of the code, which no commit or approval has answered. Each raises the risk. */
  remarks: string[];
  commands: CommandView[];
  hasCode: boolean;
  outcomes: OutcomeView[];
  diffs: FieldView[];
  undo: { commands: string[]; lasting: string[] };
}

export function listedStep({ step, ...row }: StepRow & { title: string; number: number }): ListedStep {
  return {
    ...row,
    kind: parseItemId(row.item).kind,
    summary: step.plan.summary,
    decidedBy: step.decision?.by ?? null,
    endedAt: step.endedAt,
  };
}

export function stepView({ step, status }: StepRow): StepView {
  const { id, confidence, decision, failure, plan, progress, verdict } = step;
  const undo = verdict?.status === "diverged" ? rollbackOf(step, verdict.actual) : plan.undo;
  const { summary, transition, risk, notes, canRun, approvedBy, hash } = plan;
  const texts = plan.commands.map(describeCommand);
  const reasons = plan.reasons.filter(({ message }) => !texts.includes(message));
  return {
    ...{ id, status, confidence, decision, failure },
    ...{ summary, transition, risk, reasons, notes, canRun, approvedBy, hash },
    stillDiffers: step.stillDiffers ?? false,
    commands: texts.map((text, index) => ({
      text,
      risk: plan.reasons.find(({ message }) => message === text)?.risk ?? null,
      ...progressView(progress[index]),
      ...(isFailedRun(plan.commands[index], verdict) && { state: "failed" as const }),
    })),
    remarks: plan.reasons.filter(({ code }) => code === "remark").map(({ message }) => message),
    hasCode: hasCode(plan),
    outcomes: outcomeViews(plan.outcomes, verdict),
    diffs: verdict?.diffs.map(diffView) ?? [],
    undo: { commands: undo.commands.map(describeCommand), lasting: undo.lasting },
  };
}

function isFailedRun(command: Command | undefined, verdict: Step["verdict"]): boolean {
  const runs = (verdict?.actual.issue ?? verdict?.actual.discussion)?.runs;
  return command?.kind === "agent.run" && runs?.[command.id] === "failed";
}

function progressView(progress: CommandProgress | undefined): Pick<CommandView, "state" | "result"> {
  if (progress?.refusal) return { state: "refused", result: progress.refusal };
  if (progress?.endedAt) return { state: "done", result: progress.made };
  return { state: progress?.startedAt ? "started" : "planned", result: null };
}
