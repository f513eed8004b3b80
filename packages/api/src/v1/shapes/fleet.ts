import { RISKS } from "@checkweigh/domain";
import { z } from "zod";

export const Done = z.object({ ok: z.literal(true) });

export const Queued = z.object({ repo: z.string(), issue: z.int(), title: z.string(), url: z.string() });
export type Queued = z.infer<typeof Queued>;

export const Popped = Queued.extend({
  agent: z.string().describe("Your lane."),
  branch: z.string().describe("It appears on GitHub within moments."),
  feedback: z.array(z.string()).describe("Why it came back, if it did."),
});
export type Popped = z.infer<typeof Popped>;

export const HandedIn = z.object({
  isHandedIn: z.boolean().describe("False if a finding must be mended first."),
  findings: z.array(z.object({ code: z.string(), risk: z.enum(RISKS), message: z.string() })),
});
export type HandedIn = z.infer<typeof HandedIn>;
