import type { Instant } from "../words/instant";
import type { Remark } from "./remarks";

// What an issue and a train know of each other. Each reads this from the other's stream.

/** A landed issue, as its own stream tells of it. */
export interface Passenger {
  issue: number;
  title: string;
  pull: number;
  branch: string;
  landedAt: Instant;
  /** The train that it knows itself to be on. */
  train: number | null;
  /** The head that it has found green; null while it is not ready. */
  greenHead: string | null;
  /** Expected checks that never reported on that head. They are expected of its train. */
  missingChecks: string[];
  /** Optional checks that it did not pass. Their failure on its train blames no member. */
  unpassedChecks: string[];
  remarks: Remark[];
  /** It is not ready, but will know shortly. */
  isSettling: boolean;
  /** Who has rejected a merge of its green head, alone or in a train. */
  rejectedBy: string | null;
  baseCommits: string[];
}

export interface Member {
  issue: number;
  title: string;
  pull: number;
  head: string;
  /** `conflict` and `red` are ejected; `dropped` left by itself. */
  status: "aboard" | "conflict" | "red" | "dropped" | "merged";
  /** Why it was ejected. */
  detail: string;
}

/** What a train says of one of its members. */
export interface Ride {
  number: number;
  pull: number | null;
  seat: Member;
  isOver: boolean;
  hasMerged: boolean;
  commit?: string;
  isEmpty: boolean;
  /** How long the train has waited for people. Absent from planner inputs that an earlier release stored. */
  peopleMs?: number;
  rejectedBy: string | null;
}
