import type { AgentRow, ItemRow } from "@checkweigh/domain";

export const AGENT_STANDINGS = [
  "free",
  "working",
  "pausing",
  "paused",
  "draining",
  "drained",
  "retiring",
] as const;
export type AgentStanding = (typeof AGENT_STANDINGS)[number];

const STANDINGS: Record<AgentRow["status"], [withItem: AgentStanding, without: AgentStanding]> = {
  active: ["working", "free"],
  paused: ["pausing", "paused"],
  draining: ["draining", "drained"],
  retired: ["retiring", "drained"],
};

/** An order takes effect only once the agent has let go of its item. */
export function agentStanding({
  status,
  item,
}: Pick<AgentRow, "status"> & { item: ItemRow | null }): AgentStanding {
  return STANDINGS[status][item ? 0 : 1];
}
