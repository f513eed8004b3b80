import { END_STANDINGS, forgeNumberOf, HALTS, type ItemRow } from "@checkweigh/domain";
import { z } from "zod";

export const Item = z.object({
  id: z.string().describe("Also the name of its event stream."),
  repo: z.string(),
  kind: z.string().describe("issue, discussion, train or revert."),
  issue: z.int().nullable().describe("Null for a train or a revert."),
  title: z.string(),
  url: z.string(),
  state: z.string().describe("Its stage, or `held`. The stage `closed` stands for every ending but a merge."),
  standing: z
    .string()
    .describe(
      `What its badge says. How it ended (${END_STANDINGS.join(", ")}), what halts it (${HALTS.join(", ")}), notStarted, or else its stage.`,
    ),
  waitingFor: z.string().nullable(),
  activity: z.string().nullable(),
  outcome: z.string().nullable().describe("Null until it is finished."),
  agent: z.string().nullable(),
  branch: z.string().nullable(),
  pull: z.int().nullable(),
  parent: z.int().nullable(),
  usd: z.number(),
  tokens: z.number(),
  startedAt: z.string(),
  updatedAt: z.string(),
});
export type Item = z.infer<typeof Item>;

export function itemOf(row: ItemRow): Item {
  return {
    ...row,
    issue: forgeNumberOf(row),
    state: row.isHeld ? "held" : row.stage,
    waitingFor: row.waitSummary,
  };
}
