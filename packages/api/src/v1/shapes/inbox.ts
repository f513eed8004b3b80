import { RISKS } from "@checkweigh/domain";
import { z } from "zod";

export const Entry = z.object({
  id: z.string(),
  kind: z.string().describe("approval, diverged, question, proposal or stuck."),
  repo: z.string().nullable(),
  issue: z.int().nullable(),
  title: z.string().nullable(),
  risk: z.enum(RISKS).nullable(),
  summary: z.string(),
  proof: z
    .string()
    .nullable()
    .describe("The verdict of the proof of the commit that it would merge. Null until there is one."),
  claim: z
    .string()
    .nullable()
    .describe("For an approval, the agent's own summary of its work, in Markdown. Nothing has checked it."),
  step: z.string().nullable(),
  verbs: z.array(z.string()).describe("What may be answered."),
  since: z.string(),
});
export type Entry = z.infer<typeof Entry>;

export const Answered = z.object({ id: z.string(), verb: z.string(), summary: z.string().nullable() });
export type Answered = z.infer<typeof Answered>;
