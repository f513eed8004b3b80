import type { AnsweredQuestion } from "../../../rules/prompts/task";
import { NO_PROPOSAL, type ProposalEvent, type ProposalState } from "../../../rules/proposal/proposal";
import { Phase } from "../../../rules/runs/report";
import type { Instant } from "../../../words/instant";

/** The text as it stood when a writer last accepted it. */
export interface Pinned {
  status: "pinned";
  title: string;
  body: string;
  at: Instant;
}

/** What has been asked for, and what was agreed before any code is written. */
export interface Intake {
  /** `requested` is from the dashboard or the CLI, and lasts until the issue starts. */
  ask: { status: "none" } | { status: "requested"; by: string } | Pinned;
  /** When it was labelled, or asked for in another way. */
  askedAt: Instant | null;
  parent: number | null;
  /** What writers have said with `/pivot`, and with `/fix`. Oldest first. */
  directions: string[];
  requests: string[];
  /** To what triage and proposals asked. Oldest first. */
  answers?: AnsweredQuestion[];
  proposal: ProposalState;
  /** `id` makes the markers of the sub-issues. They outlast a restart, until the issue has closed with them. */
  phases: { id: string; list: Phase[] } | null;
}

export type IntakeFact =
  | { type: "issue.requested"; by: string }
  | { type: "issue.pinned"; title: string; body: string; at: Instant; parent: number | null }
  | { type: "issue.pivoted"; direction: string }
  | { type: "issue.amended"; by: string; text: string }
  | { type: "issue.split"; id: string; phases: Phase[] }
  | { type: "issue.phasesClosed" }
  | ProposalEvent;

export const NO_INTAKE: Intake = {
  ask: { status: "none" },
  askedAt: null,
  parent: null,
  directions: [],
  requests: [],
  proposal: NO_PROPOSAL,
  phases: null,
};

export function pinnedOf({ ask }: Intake): Pinned | null {
  return ask.status === "pinned" ? ask : null;
}
