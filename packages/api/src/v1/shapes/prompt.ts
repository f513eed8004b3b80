import { z } from "zod";

export const NextPrompts = z.object({
  runs: z
    .array(
      z.object({
        role: z.string().describe("triage, propose, review, implement, research or plan."),
        runner: z.string(),
        reviewer: z.string().nullable(),
        prompt: z.string(),
        files: z.array(z.object({ name: z.string(), bytes: z.int() })),
      }),
    )
    .describe("Several where reviewers run at once. Empty if no run is next."),
  note: z.string().nullable().describe("Why the run does not begin now, or why none is next."),
});
export type NextPrompts = z.infer<typeof NextPrompts>;
