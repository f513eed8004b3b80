import type { RunnerPause } from "../../rules/runs/run";
import type { Lane } from "../../words/agent-names";
import type { Instant } from "../../words/instant";

export const FLEET = "fleet";

/** The names above this are people's lanes. */
export const MAX_AGENTS = 900;
export const MAX_LANES = 99;

export interface FleetState {
  /** How many agents there are, and how many there have ever been. */
  size: number;
  highest: number;
  /** The number that the server was last started with. What operators have added lasts until it changes. */
  configured: number | null;
  resting: Record<string, "paused" | "draining">;
  lanes: Lane[];
  suspendedBy: string | null;
  pausedRunners: Record<string, RunnerPause>;
}

export type FleetEvent =
  | { type: "fleet.resized"; size: number; isConfigured: boolean }
  | { type: "fleet.suspended" | "fleet.resumed"; by: string }
  | { type: "agent.ordered"; agent: string; status: "active" | "paused" | "draining"; by: string }
  | ({ type: "lane.opened" } & Lane)
  | { type: "runner.paused"; runner: string; message: string; until: Instant | null }
  | { type: "runner.resumed"; runner: string };
