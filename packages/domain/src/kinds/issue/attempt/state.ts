import { BodyEdit } from "../../../rules/body/body-edit";
import type { Feedback } from "../../../rules/prompts/feedback";
import type { ReviewerVerdict } from "../../../rules/proposal/proposal";
import type { RunReport } from "../../../rules/runs/report";
import type { Lane } from "../../../words/agent-names";
import type { Instant } from "../../../words/instant";

/** What the runs behind a patch said of it. */
export interface Account {
  done: string[];
  added: string[];
  notes: string[];
  summaries: string[];
  /** The latest that they gave, for the pull request and for the commit. */
  title?: string;
  commitMessage?: string;
  /** What the body is to show of this, once the patch is pushed. */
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

/** Work that is gone. */
export interface Loss {
  why: string;
  /** `why`, and the todos that are open again. */
  message: string;
  untick: string[];
  /** Someone may have meant it, so no agent does the work again unasked. */
  needsPerson: boolean;
}

/** A loss of which people have yet to be told. It goes in the timeline first, and then in a comment. */
export type Drop = Loss & ({ status: "noticed" } | { status: "recorded"; marker: string });

/** A run's changes that are not on GitHub yet. */
export interface UnpushedWork extends NonNullable<RunReport["change"]> {
  base: string;
  mergeParent: string | null;
  /** The run ended well, with passing tests and no conflict marker, and nobody has asked for more since. */
  isFit: boolean;
  account: Account;
}

/** An agent's question, which stops the work until a person answers. `id` is that of its run. */
export interface Question {
  status: "unposted" | "posted";
  id: string;
  text: string;
  /** It came from triage or a proposal, so its answer is for every later run and not a point to deal with. */
  isEarly?: true;
}

/** The agents' review of the pushed work. */
export type WorkReview =
  { status: "open"; rounds: number; verdicts: ReviewerVerdict[] } | { status: "settled" };

/** The work on an issue's branch, by agents or by a person. A start or a reset begins a new attempt. */
export interface Attempt {
  branch: string | null;
  /** A `new` branch is not on the forge yet: its first push makes it. An adopted pull request's is `theirs`. */
  origin: "new" | "ours" | "theirs";
  /** What the branch was begun on; null for the default branch. */
  base: string | null;
  /** The branch's head when last seen, and since when its checks have been awaited. */
  head: { sha: string; since: Instant } | null;
  /** The commits of the base that the branch was made from, or has had merged in. */
  baseCommits: string[];
  /** The person who has taken it. */
  lane: Lane | null;

  unpushed: UnpushedWork | null;
  hasPushed: boolean;
  /** Oldest first. */
  pushes: PushedWork[];
  drops: Drop[];

  /** Counts on from one attempt to the next, since the history table tells its rows apart by it. */
  iteration: number;
  /** The iteration at which this attempt began, from which the limit counts. */
  firstIteration: number;
  runsWithoutProgress: number;
  failedResolutions: number;
  labelRepairs: number;
  /** The agent has said that it is done, and the tests agree. */
  isFinished: boolean;
  /** It has been sent back, which puts it first in the queue. */
  isReturned: boolean;

  /** `reopened` were ticked in the body, but the work behind them was thrown away. */
  todos: { added: string[]; done: string[]; reopened: string[] };
  notes: string[];
  summaries: string[];
  /** Waiting for the next step that writes the body. */
  pendingEdits: BodyEdit[];
  feedback: Feedback[];
  question: Question | null;
  review: WorkReview;
}

export type AttemptFact =
  | { type: "issue.reset" }
  | { type: "issue.taken"; lane: Lane }
  | { type: "issue.handedIn" }
  | { type: "issue.todosAdded"; todos: string[] }
  /** With `only`, the edits that go with the unpushed work were held back. */
  | { type: "issue.bodyMirrored"; only?: "pending" }
  /** A row of the history table that goes out with the next write of the body. */
  | { type: "issue.rowDeferred"; row: BodyEdit }
  | { type: "issue.labelsRepaired" }
  | { type: "issue.returned"; feedback: Feedback[] }
  | ({ type: "branch.adopted"; name: string; pull: number | null } & Partial<
      Pick<Attempt, "origin" | "base">
    >)
  | { type: "branch.retargeted"; base: string | null }
  | { type: "branch.pushed" }
  | { type: "branch.lostPushes"; from: number; why: string; needsPerson: boolean }
  | { type: "branch.baseSeen"; sha: string }
  | { type: "branch.headSeen"; sha: string }
  | { type: "work.replaced"; by: string }
  | { type: "work.dropped"; id: string; message: string }
  | { type: "work.dropTold" }
  | { type: "work.reviewed"; verdicts: ReviewerVerdict[] }
  | { type: "work.reviewEnded"; isSettled: boolean }
  /** By triage or a proposal. An implementing run's question comes with its report. */
  | { type: "question.asked"; id: string; text: string }
  | { type: "question.posted" }
  | { type: "question.answered"; by: string; text: string };

export function newAttempt(iteration: number): Attempt {
  return {
    branch: null,
    origin: "ours",
    base: null,
    head: null,
    baseCommits: [],
    lane: null,
    unpushed: null,
    hasPushed: false,
    pushes: [],
    drops: [],
    iteration,
    firstIteration: iteration,
    runsWithoutProgress: 0,
    failedResolutions: 0,
    labelRepairs: 0,
    isFinished: false,
    isReturned: false,
    todos: { added: [], done: [], reopened: [] },
    notes: [],
    summaries: [],
    pendingEdits: [],
    feedback: [],
    question: null,
    review: { status: "open", rounds: 0, verdicts: [] },
  };
}
