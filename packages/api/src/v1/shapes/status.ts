import { z } from "zod";
import { AGENT_STANDINGS } from "../../views/agent";
import { Item } from "./item";

export const Repo = z.object({ name: z.string(), pausedBecause: z.string().nullable() });
export type Repo = z.infer<typeof Repo>;

export const Status = z.object({
  cursor: z.int().describe("Follow events from here to miss no later change."),
  repos: z.array(Repo),
  items: z.array(Item),
  agents: z.array(
    z.object({
      id: z.string(),
      state: z.enum(["idle", "working", "paused", "draining"]),
      standing: z.enum(AGENT_STANDINGS).describe("What its badge says."),
      repo: z.string().nullable(),
      issue: z.int().nullable(),
    }),
  ),
});
export type Status = z.infer<typeof Status>;
