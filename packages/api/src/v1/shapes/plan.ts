import { describeCommand, RISKS, type Plan as FullPlan, type StepRow } from "@checkweigh/domain";
import { z } from "zod";

export const Plan = z.object({
  transition: z.string(),
  summary: z.string(),
  risk: z.enum(RISKS),
  reasons: z.array(z.object({ code: z.string(), risk: z.enum(RISKS), message: z.string() })),
  canRun: z.boolean(),
  commands: z.array(z.object({ kind: z.string(), description: z.string() })),
  notes: z.array(z.string()),
  outcomes: z
    .array(z.looseObject({}))
    .describe("State trees. The step is verified if the forge matches any one."),
  confidence: z.number().nullable(),
});
export type Plan = z.infer<typeof Plan>;

export const Step = z.object({
  id: z.string(),
  status: z.string(),
  result: z
    .string()
    .describe(
      "What its badge says: its status, or in place of `verified` one of runFailed, runStopped, testsFailed and mended.",
    ),
  plan: Plan,
  plannedAt: z.string(),
  endedAt: z.string().nullable(),
  decision: z.object({ by: z.string(), reason: z.string().nullable(), at: z.string() }).nullable(),
  failure: z.string().nullable(),
  diffs: z.array(
    z.object({
      path: z.string(),
      comparison: z.string(),
      expected: z.unknown(),
      actual: z.unknown(),
      weight: z.string(),
    }),
  ),
});
export type Step = z.infer<typeof Step>;

export const DryRun = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("plan"), plan: Plan }),
  z.object({ kind: z.literal("wait"), reason: z.string(), summary: z.string() }),
  z.object({ kind: z.literal("done") }),
]);
export type DryRun = z.infer<typeof DryRun>;

export function planOf(plan: FullPlan, confidence: number | null): Plan {
  return {
    ...plan,
    commands: plan.commands.map((command) => ({ kind: command.kind, description: describeCommand(command) })),
    outcomes: plan.outcomes.map((tree) => ({ ...tree })),
    confidence,
  };
}

export function stepOf({ step, status }: StepRow): Step {
  const diffs = (step.verdict?.diffs ?? []).map((diff) => ({
    ...diff,
    expected: diff.expected ?? null,
    actual: diff.actual ?? null,
  }));
  return { ...step, result: status, plan: planOf(step.plan, step.confidence), diffs };
}
