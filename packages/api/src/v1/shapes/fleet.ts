import { RISKS } from "@checkweigh/domain";
import { z } from "zod";

export const Done = z.object({ ok: z.literal(true) });

export const Queued = z.object({ repo: z.string(), issue: z.int(), title: z.string(), url: z.string() });
export type Queued = z.infer<typeof Queued>;

export const Popped = Queued.extend({
  agent: z.string().describe("Your lane."),
  branch: z.string().describe("It appears on the forge within moments."),
  feedback: z.array(z.string()).describe("Why it came back, if it did."),
  edits: z
    .object({
      base: z.string().describe("The commit that the patch applies to."),
      mergeParent: z.string().nullable().describe("The commit that the agent was merging in, if any."),
      patch: z.string().describe("For `git apply`, in Base64."),
      lfsObjects: z
        .array(z.object({ oid: z.string(), content: z.string() }))
        .describe("The contents behind the Git LFS pointers that the patch adds, in Base64."),
    })
    .nullable()
    .describe("What an agent changed and had not pushed."),
});
export type Popped = z.infer<typeof Popped>;

export const HandedIn = z.object({
  isHandedIn: z.boolean().describe("False if a finding must be mended first."),
  findings: z.array(z.object({ code: z.string(), risk: z.enum(RISKS), message: z.string() })),
  base: z.string().describe("The branch that the work is to merge into."),
});
export type HandedIn = z.infer<typeof HandedIn>;

const notes = z.array(z.string()).describe("What follows from it, for people. The wording may change.");

export const Connected = z.object({ repo: z.string(), notes });

export const Disconnected = z.object({
  repo: z.string(),
  items: z.int().describe("How many were ended."),
  runs: z.int().describe("How many were cancelled."),
  inboxEntries: z.int().describe("How many were withdrawn."),
  pulls: z.array(z.int()).describe("The pull requests that are left open."),
  queuedPulls: z.array(z.int()).describe("Those that are left in a merge queue, and may still merge."),
  secrets: z.array(z.string()).describe("The names of those that were deleted."),
  notes,
});
