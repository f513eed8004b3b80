import { z } from "zod";

const ProofFinding = z.object({
  code: z.string(),
  path: z.string().nullable().describe("Null, as `line` is, for a finding about the whole change."),
  line: z.int().nullable().describe("In `head`."),
  endLine: z.int().optional(),
  message: z.string(),
});

export const Proof = z.object({
  head: z.string(),
  base: z.string().describe("The commit where the head left its base."),
  status: z.string().describe("waiting, running, reported, broken or calledOff."),
  failure: z.string().nullable().describe("Why it is broken."),
  report: z
    .object({
      verdict: z.string().describe("failed, contested, proven or unproven."),
      findings: z.array(ProofFinding),
      untestedLines: z.int(),
      unreachedLines: z.int(),
      provingTests: z.array(z.string()),
    })
    .nullable()
    .describe("Null unless it is reported."),
});
export type Proof = z.infer<typeof Proof>;
