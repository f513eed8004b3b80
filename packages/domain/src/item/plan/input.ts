import type { Policy } from "../../rules/policy/policy";
import type { RunnerPause } from "../../rules/runs/run";
import type { Instant } from "../../words/instant";
import type { Role } from "../../words/role";
import type { ForgeId } from "../../words/snapshot/people";
import type { Repository } from "../../words/snapshot/repository";
import type { Brakes } from "../aftermath";
import type { BudgetState } from "../runs/budget";
import type { ItemState } from "../state";
import type { Terms } from "../terms";
import type { Orders, Veto } from "./veto";
import type { QueuePlace } from "./wait";

export interface Snapshot {
  repository: Repository;
}

/** What the server can offer an item now. */
export interface Capacity {
  /** The agent that it holds or may take. */
  agent: string | null;
  /** Its place in the queue, and whether back-pressure is what keeps it there. */
  place: QueuePlace;
  isBackedUp: boolean;
  isTurnFree: boolean;
  /** Who has paused the repository, or everything. */
  pause: string | null;
  /** Absent in inputs that an earlier version stored. */
  brakes?: Brakes;
  runners: string[];
  defaultRunner: string;
  pausedRunners: Record<string, RunnerPause>;
  today: BudgetState;
  canSign: boolean;
  /** The people in Settings who have just said `/approve` or `/reject`, by account id. */
  deciders?: Record<ForgeId, { name: string; role: Role }>;
  /** Decides whether this item's merge is spot-checked. No agent can know it. Older stored inputs lack it. */
  lot?: string;
  /** How long GitHub may take to show a write. */
  lagMs: number;
  dashboardUrl: string;
}

export interface PlanInput<Shot extends Snapshot = Snapshot, Work = unknown, T extends Terms = Terms> {
  snapshot: Shot;
  state: ItemState<Work, T>;
  policy: Policy;
  capacity: Capacity;
  now: Instant;
}

/** The input as far as it is known without asking the server what it can offer. */
export type Observation<Shot extends Snapshot = Snapshot, Work = unknown, T extends Terms = Terms> = Omit<
  PlanInput<Shot, Work, T>,
  "capacity"
>;

export function ordersIn({ policy, capacity }: PlanInput, objections: Veto[]): Orders {
  return { pause: capacity.pause, isShadow: policy.shadow, objections };
}
