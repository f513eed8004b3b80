import { RISKS } from "@checkweigh/domain";
import { z } from "zod";

const Brief = z.object({
  effect: z.enum(["runs", "asks", "waits", "done"]),
  summary: z.string(),
  risk: z.enum(RISKS).nullable(),
});

export const WhatIf = z.object({
  steps: z.int().describe("How many were planned again."),
  changed: z.array(
    z.object({
      step: z.string(),
      repo: z.string(),
      issue: z.int().nullable().describe("Null for a train."),
      plannedAt: z.string(),
      was: Brief,
      wouldBe: Brief,
    }),
  ),
});
export type WhatIf = z.infer<typeof WhatIf>;
