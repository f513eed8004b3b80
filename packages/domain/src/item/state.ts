import type { RunRecord } from "../rules/runs/report";
import type { Instant } from "../words/instant";
import type { Limit } from "./facts";
import type { HandledId } from "./handled";
import type { ItemKey } from "./key";
import type { Life } from "./life";
import type { Rejection } from "./plan/rejection";
import type { Wait } from "./plan/wait";
import type { ErrorStreak, Setbacks } from "./setbacks";
import type { StatusRecord } from "./status/record";
import type { Step } from "./step";
import type { Stage, Terms } from "./terms";

/** A step has diverged, and nothing more is written until a person decides. */
export interface Hold<T extends Terms = Terms> {
  id: string;
  step: Step<T>;
  since: Instant;
  /** `telling` until its notice is on the forge, and then `deciding`, in the inbox. */
  phase: "telling" | "deciding" | "rollingBack";
}

export type OpenWait = Wait & { id: string; since: Instant; isOverdue: boolean };

export interface Waited {
  checksMs: number;
  peopleMs: number;
}

/** What every kind of item has. `work` is the kind's own. */
export interface ItemState<Work = unknown, T extends Terms = Terms> {
  key: ItemKey;
  /** Makes this item's markers and run ids unique. Empty until its first event. */
  token: string;
  title: string;
  url: string;
  startedAt: Instant | null;
  life: Life;
  stage: Stage<T>;

  agent: string | null;
  /** It is the next to merge in its repository. */
  hasTurn: boolean;
  /** The latest step, open or over. */
  step: Step<T> | null;
  wait: OpenWait | null;
  /** The wait with an inbox entry that a transient one has taken the place of. Its entry stands meanwhile. */
  interrupted: OpenWait | null;
  /** What it was waiting for before it turned to answer someone. Both get their ids back afterwards. */
  setAside: { wait: OpenWait | null; step: { id: string; hash: string } | null } | null;
  hold: Hold<T> | null;
  status: StatusRecord;
  setbacks: Setbacks;
  errors: ErrorStreak | null;
  /** What the last verified read showed, by which an older read is recognised. */
  seen: { updatedAt: Instant; at: Instant; step: Step<T> } | null;

  rejections: Rejection[];
  /** Paths that a person accepted as they are. */
  waived: string[];
  /** How often a person has extended each limit. */
  extensions: Record<Limit, number>;
  lastAnswer: { id: string; by: string } | null;
  handled: HandledId[];

  runs: RunRecord[];
  /** Read-only runs that ended well and that the planner has yet to act on. */
  unread: string[];
  /** How long the waits that have ended since its start took. */
  waited: Waited;
  work: Work;
}
