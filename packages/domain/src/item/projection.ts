import type { ProposalState } from "../rules/proposal/proposal";
import type { Risk } from "../rules/risk/risk";
import type { RunRecord } from "../rules/runs/report";
import type { SettledOffer } from "../rules/trust/tally";
import type { WeighedDiff } from "../rules/verify/verdict";
import type { Instant } from "../words/instant";
import type { Outcome } from "./life";
import type { QueuePlace, WaitReason } from "./plan/wait";
import type { Step } from "./step";
import type { StepResult } from "./step-result";
import type { Verb } from "./verbs";

/** Rows to write, each replacing the one with its id. What is left out stays as it is. */
export interface Projection {
  item?: ItemRow;
  step?: StepRow;
  run?: RunRow;
  /** Added to those that are there. */
  diffs?: DiffRow[];
  /** All of this stream's open entries: any other of its entries is now closed. */
  inbox?: InboxRow[];
  /** All agents. */
  agents?: AgentRow[];
  repo?: RepoRow;
  /** Wake-ups for the outbox. Not repeated when projections are rebuilt. */
  wake?: WakeTarget[];
  /** A Low step that has run, for the next digest. Like a wake-up, it is not repeated. */
  digest?: string;
}

export type WakeTarget =
  | { id: string }
  /** Unfinished items that wait for this reason, in one repository or in all. */
  | { waitingFor: WaitReason; repo?: string }
  /** Unfinished items whose `watches` hold this number. */
  | { watching: number; repo: string };

/** Where the time from an item's start to its merge went. The rest is queues and Checkweigh's own steps. */
export interface Cycle {
  agentMs: number;
  checksMs: number;
  peopleMs: number;
}

export interface ItemRow extends QueuePlace {
  id: string;
  repo: string;
  kind: string;
  number: number;
  title: string;
  url: string;
  stage: string;
  /** From `standingOf`. */
  standing: string;
  outcome: Outcome | null;
  isHeld: boolean;
  /** Unique: the lease on that agent. */
  agent: string | null;
  /** Unique: the repository in which this item is next to merge. */
  turn: string | null;
  waitReason: WaitReason | null;
  waitSummary: string | null;
  waitSince: Instant | null;
  waitDeadline: Instant | null;
  watches: number[];
  branch: string | null;
  pull: number | null;
  parent: number | null;
  /** What it is doing now, when it does not wait. */
  activity: string | null;
  /** It is sending a step's writes. A fresh read follows those, so news from GitHub need not wake it. */
  isWriting: boolean;
  proposal: ProposalState | null;
  /** Its pull requests that count in the record of trust. */
  offers?: SettledOffer[];
  runs: number;
  usd: number;
  tokens: number;
  /** Null unless it is merged. */
  cycle: Cycle | null;
  startedAt: Instant;
  updatedAt: Instant;
}

/** A receipt. */
export interface StepRow {
  id: string;
  item: string;
  repo: string;
  transition: string;
  risk: Risk;
  status: StepResult;
  plannedAt: Instant;
  step: Step;
}

export interface RunRow {
  id: string;
  item: string;
  repo: string;
  runner: string;
  startedAt: Instant;
  endedAt: Instant | null;
  usd: number;
  tokens: number;
  run: RunRecord;
}

export interface DiffRow extends WeighedDiff {
  id: string;
  step: string;
  item: string;
  repo: string;
  transition: string;
  /** The path without its bracketed parts, by which diffs are counted. */
  field: string;
  at: Instant;
}

export type InboxKind = "approval" | "diverged" | "question" | "proposal" | "stuck";

export interface InboxRow {
  id: string;
  /** The stream that decides it: an item, a repository, the fleet or the alarms. */
  stream: string;
  kind: InboxKind;
  repo: string | null;
  issue: number | null;
  risk: Risk | null;
  summary: string;
  /** The step to approve, or the one that diverged. */
  step: string | null;
  /** What a person may answer; see `Verb`. */
  verbs: Verb[];
  since: Instant;
}

export interface AgentRow {
  id: string;
  /** Only an active one takes an item. */
  isActive: boolean;
  /** `retired` is past the configured number. */
  status: "active" | "paused" | "draining" | "retired";
}

export interface RepoRow {
  /** As it was connected: the name in every key. */
  name: string;
  currentName: string;
  readyLabel: string;
  pausedBecause: string | null;
  isShadow: boolean;
  /** Present while its policy asks for shadow mode, whatever the admin's switch says. */
  isShadowByPolicy?: true;
  /** The operator who paused it. */
  suspendedBy: string | null;
  /** The admin who disconnected it. Absent while it is connected. */
  disconnectedBy?: string;
}
