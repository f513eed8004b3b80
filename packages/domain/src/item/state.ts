import type { Rejection } from "./plan/rejection";
import type { Wait } from "./plan/wait";
import type { FalseStarts } from "./runs/false-starts";
import type { RunRecord } from "../rules/runs/report";
import type { Instant } from "../words/instant";
import type { Waited } from "./cycle";
import type { ErrorStreak } from "./errors";
import type { ItemKey } from "./key";
import type { Step } from "./step";

export type Outcome = "unstarted" | "merged" | "completed" | "closed" | "abandoned" | "gone";

export interface Hold {
  id: string;
  step: Step;
  since: Instant;
  isNoticed: boolean;
  isRollingBack: boolean;
}

/** What a place in the merge queue was granted for. */
export interface Queued {
  sha: string;
  base: string;
  /** Absent if the plan that queued it did not rest on the change. */
  change?: string;
  approvedBy?: string | null;
  /** False while the request may not have arrived. */
  isVerified: boolean;
}

export type OpenWait = Wait & { id: string; since: Instant; isOverdue: boolean };

/** What every kind of item has. `work` is the kind's own. */
export interface ItemState<Work = unknown> {
  key: ItemKey;
  /** Makes this item's markers and run ids unique. Empty until its first event. */
  token: string;
  title: string;
  url: string;
  startedAt: Instant | null;
  stage: string;
  outcome: Outcome | null;
  agent: string | null;
  hasTurn: boolean;
  /** The latest step, open or over. */
  step: Step | null;
  wait: OpenWait | null;
  /** The wait with an inbox entry that a transient one has taken the place of. Its entry stands meanwhile. */
  interrupted: OpenWait | null;
  hold: Hold | null;
  /** Set aside until a person says to try again. */
  parked: { summary: string; needsAttention: boolean } | null;
  rejections: Rejection[];
  /** Set from the moment that we ask for a place in the merge queue, until the pull request has left it. */
  queued: Queued | null;
  /** The latest plan that GitHub refused. */
  refusal: { hash: string; count: number; message: string; at: Instant } | null;
  /** Something to tell a person once, about an item that is over. */
  notice: { id: string; text: string; at: Instant } | null;
  /** Paths that a person accepted as they are. */
  waived: string[];
  /** What the last verified read showed, to tell an older one. */
  seen: { updatedAt: Instant; at: Instant; step: Step } | null;
  /** The ids of comments, reviews and label events that have been dealt with, and of our own comments. */
  handled: string[];
  lastAnswer: { id: string; by: string } | null;
  /** Read-only runs that ended well and that the planner has yet to act on. */
  unread: string[];
  runs: RunRecord[];
  /** Runs that failed in a row, since a person last said to try again. */
  failures: number;
  falseStarts: FalseStarts | null;
  errors: ErrorStreak | null;
  /** How often a person has extended each limit. */
  extensions: { iterations: number; runs: number; budget: number };
  /** How long the waits that have ended since its start took. */
  waited: Waited;
  work: Work;
}
