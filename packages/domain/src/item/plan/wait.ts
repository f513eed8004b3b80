import type { Instant } from "../../words/instant";
import type { Verb } from "../verbs";

export const WAIT_REASONS = [
  "agent",
  "approval",
  "hold",
  "rejected",
  "refused",
  "parked",
  "question",
  "proposal",
  "limit",
  "budget",
  "runner",
  "dependency",
  "phases",
  "firstCheck",
  "checks",
  "proof",
  "base",
  "review",
  "label",
  "rules",
  "turn",
  "mergeQueue",
  "train",
  "bundled",
  "members",
  "person",
  "shadow",
  "paused",
  "github",
  "fault",
] as const;
export type WaitReason = (typeof WAIT_REASONS)[number];

export interface Wait {
  reason: WaitReason;
  summary: string;
  /** After this long it is in the inbox. Null if it has an entry already, or needs none (a pause, shadow mode). */
  patienceMs: number | null;
  /** Puts it in the inbox at once. */
  ask?: { kind: "question" | "proposal" | "stuck"; verbs: Verb[] };
  /** What it is about. Another subject is another wait, with a new inbox entry. */
  subject?: string;
  /** When to look again even if nothing has woken the item. */
  until?: Instant;
  /** Issues whose changes may end it. */
  watches?: number[];
  /** Says nothing about the item itself, so an open plan, its approval and any inbox entry stand. */
  isTransient?: true;
  /** An error caused it, so its deadline counts from the first of the item's errors in a row. */
  isError?: true;
  /** It is the wait of a step that `isAside`. */
  isAside?: true;
  place?: QueuePlace;
}

/** What decides when an item in the queue gets an agent. */
export interface QueuePlace {
  /** The lowest goes first; then the oldest. */
  priority: number;
  /** The most agents that its repository may have at once. */
  agentLimit: number | null;
  /** It stays in the queue while this many finished items wait for a person. Null for work that has begun. */
  maxWaiting: number | null;
}
