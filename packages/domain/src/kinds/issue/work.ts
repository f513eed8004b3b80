import type { BodyEdit } from "../../rules/body/body-edit";
import type { Lane } from "../../registry/fleet/state";
import { NO_PROPOSAL, type ProposalState, type ReviewerVerdict } from "../../rules/proposal/proposal";
import type { Phase, RunReport } from "../../rules/runs/report";
import type { Instant } from "../../words/instant";

/** Something that the next run must deal with. */
export interface Feedback {
  kind: "tests" | "checks" | "review" | "conflict" | "queue" | "person";
  about: string;
  text: string;
  /** The review thread to answer afterwards, and the head that it was about. */
  threadId?: string;
  head?: string;
}

/** What the runs behind a patch said of it. */
export interface Account {
  done: string[];
  added: string[];
  notes: string[];
  summaries: string[];
  /** What the issue's body is to show of this, once the patch is pushed. */
  edits: BodyEdit[];
  /** Those of `done` that the body may show as ticked. */
  ticked: string[];
}

/** Work that has reached the branch, and the feedback that it was to answer. */
export interface PushedWork {
  base: string;
  tree: string;
  account: Account;
  answered: Feedback[];
}

/** Work that is gone, of which people have yet to be told. */
export interface Drop {
  /** Null until it is in the timeline. Then the marker of its comment. */
  id: string | null;
  why: string;
  /** `why`, and the todos that are open again. */
  message: string;
  untick: string[];
  /** Someone may have meant it, so no agent does the work again unasked. */
  needsPerson: boolean;
}

/** A run's changes that are not on GitHub yet. */
export interface UnpushedWork extends NonNullable<RunReport["change"]> {
  base: string;
  mergeParent: string | null;
  /** The run ended well, with passing tests and no conflict marker, and nobody has asked for more since. */
  isFit: boolean;
  account: Account;
}

export interface IssueWork {
  /** Someone asked from the dashboard or the CLI that it start. */
  request: { by: string } | null;
  /** The text as it stood when a writer last accepted it. */
  pinned: { title: string; body: string; at: Instant } | null;
  direction: string | null;
  parent: number | null;
  proposal: ProposalState;
  /** `id` makes the markers of the sub-issues. They outlast a restart, until the issue has closed with them. */
  phases: { id: string; list: Phase[] } | null;

  branch: string | null;
  pull: number | null;
  /** The branch's head when last seen, and since when its checks have been awaited. */
  head: { sha: string; since: Instant } | null;
  /** The commits of the default branch that the branch was made from, or has had merged in. */
  baseCommits: string[];
  unpushed: UnpushedWork | null;
  hasPushed: boolean;
  /** Oldest first. */
  pushes: PushedWork[];
  drops: Drop[];

  iteration: number;
  /** The iteration at the last start or reset, from which the limit counts. */
  firstIteration: number;
  runsWithoutProgress: number;
  failedResolutions: number;
  /** The agent has said that it is done, and the tests agree. */
  isFinished: boolean;
  /** `reopened` were ticked in the body, but the work behind them was thrown away. */
  todos: { added: string[]; done: string[]; reopened: string[] };
  notes: string[];
  summaries: string[];
  feedback: Feedback[];
  question: { id: string; text: string; isPosted: boolean } | null;
  /** Waiting for the next step that writes the body. */
  pendingEdits: BodyEdit[];
  review: { rounds: number; verdicts: ReviewerVerdict[]; isSettled: boolean };

  isReturned: boolean;
  labelRepairs: number;
  hasHadChecks: boolean;
  /** Why its checks are not a pass, kept for the train that takes it. */
  checksGap: { missing: string[]; message: string } | null;
  /** The head whose failed jobs have been run again. */
  rerunHead: string | null;
  /** A check that fails here was failing on the default branch too. */
  wasBaseRed: boolean;
  landedAt: Instant | null;
  /** When it was labelled, or asked for in another way. */
  askedAt: Instant | null;
  /** The number of the train that it is on. */
  train: number | null;
  /** The person who has taken it. */
  lane: Lane | null;
}

export type IssueFact =
  | { type: "issue.requested"; by: string }
  | { type: "issue.pinned"; title: string; body: string; at: Instant; parent: number | null }
  | { type: "issue.pivoted"; direction: string }
  | { type: "issue.reset" }
  | { type: "issue.taken"; lane: Lane }
  | { type: "issue.handedIn" }
  | { type: "issue.boarded"; train: number }
  | { type: "issue.split"; id: string; phases: Phase[] }
  | { type: "issue.phasesClosed" }
  | { type: "issue.todosAdded"; todos: string[] }
  /** With `only`, the edits that go with the unpushed work were held back. */
  | { type: "issue.bodyMirrored"; only?: "pending" }
  | { type: "issue.labelsRepaired" }
  | { type: "issue.returned"; feedback: Feedback[] }
  | { type: "branch.adopted"; name: string; pull: number | null }
  | { type: "branch.pushed" }
  | { type: "branch.lostPushes"; from: number; why: string; needsPerson: boolean }
  | { type: "work.replaced"; by: string }
  | { type: "work.dropped"; id: string; message: string }
  | { type: "work.dropTold" }
  | { type: "branch.baseSeen"; sha: string }
  | { type: "branch.headSeen"; sha: string }
  | { type: "question.posted" }
  | { type: "question.answered"; by: string; text: string }
  | { type: "work.reviewed"; verdicts: ReviewerVerdict[] }
  | { type: "work.reviewEnded"; isSettled: boolean }
  | { type: "checks.appeared" }
  | { type: "checks.judged"; gap: IssueWork["checksGap"] }
  | { type: "checks.rerun"; head: string }
  | { type: "checks.baseRed" };

export const NO_WORK: IssueWork = {
  request: null,
  pinned: null,
  direction: null,
  parent: null,
  proposal: NO_PROPOSAL,
  phases: null,
  branch: null,
  pull: null,
  head: null,
  baseCommits: [],
  unpushed: null,
  hasPushed: false,
  pushes: [],
  drops: [],
  iteration: 0,
  firstIteration: 0,
  runsWithoutProgress: 0,
  failedResolutions: 0,
  isFinished: false,
  todos: { added: [], done: [], reopened: [] },
  notes: [],
  summaries: [],
  feedback: [],
  question: null,
  pendingEdits: [],
  review: { rounds: 0, verdicts: [], isSettled: false },
  isReturned: false,
  labelRepairs: 0,
  hasHadChecks: false,
  checksGap: null,
  rerunHead: null,
  wasBaseRed: false,
  landedAt: null,
  askedAt: null,
  train: null,
  lane: null,
};
