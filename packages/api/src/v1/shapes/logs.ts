import { z } from "zod";

export const RunLog = z.object({
  id: z.string(),
  role: z.string().describe("An agent's role, such as implement, or proof."),
  runner: z.string().nullable().describe("Null for a proof."),
  reviewer: z.string().nullable(),
  startedAt: z.string(),
  outcome: z.string().nullable().describe("Null while it runs. A finished proof's is its verdict."),
  failure: z.string().nullable(),
  tests: z.array(z.object({ command: z.string(), passed: z.boolean(), output: z.string() })),
  lines: z.array(
    z.object({
      at: z.string(),
      kind: z.string().describe("message, toolCall, toolResult, output, notice or error."),
      label: z.string().nullable().describe("The tool, or the script whose output this is."),
      text: z.string().describe("As it was written, control characters included."),
    }),
  ),
});
export type RunLog = z.infer<typeof RunLog>;

export const Logs = z.object({
  runs: z.array(RunLog).describe("Those that have begun, written or ended since `after`, oldest first."),
  next: z.string().describe("Pass it as `after` for what follows."),
  hasMore: z.boolean().describe("More is stored already."),
  isFinished: z.boolean().describe("The item is over, and nothing of it runs."),
});
export type Logs = z.infer<typeof Logs>;
