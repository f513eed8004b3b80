import type {
  Blocker,
  BodyVersion,
  BranchReading,
  DiscussionReading,
  IssueOutline,
  IssueReading,
  MergeMethod,
  Repository,
} from "@checkweigh/domain";

/**
 * Every call may throw `Unavailable`, `Refused` or `AccessLost`. None sleeps through a rate limit, and a
 * write is sent at most once: the engine looks before it acts again.
 */
export interface Forge {
  repo(name: string): ForgeReads & ForgeWrites;
}

export interface IssueQuery {
  /** When null, a branch named like `agent001/<number>` is looked for. Of its pull requests the open one wins, then the newest; never a fork's. */
  branch: string | null;
  /** Reading projects needs a permission that most credentials lack. */
  projects: boolean;
}

export interface ForgeReads {
  /** One GraphQL query in the usual case. Throws `Gone`. */
  readIssue(number: number, query: IssueQuery): Promise<IssueReading>;
  readDiscussion(number: number): Promise<DiscussionReading>;
  readRepository(): Promise<Repository>;
  /** A branch that belongs to no issue, with its pull request. */
  readBranch(name: string): Promise<BranchReading>;
  readBody(number: number): Promise<{ body: string; versions: BodyVersion[] }>;
  readPullBody(pull: number): Promise<string>;
  readBranchHead(branch: string): Promise<string | null>;
  /** The 50 newest issues, newest first. */
  recentIssues(): Promise<IssueOutline[]>;
  readBlockers(numbers: number[]): Promise<Record<number, Blocker[]>>;
  /** The last megabyte of a job's log; null if it cannot be read. */
  readJobLog(jobId: string): Promise<string | null>;
  /**
   * What changed since `cursor`. With a null cursor: every open issue with the ready label, and the last week's comments.
   * `failure` is of a part that could not be read. The other parts' changes stand, and the next poll reads that part again.
   */
  poll(
    cursor: string | null,
    watch: PollWatch,
  ): Promise<{ changes: Change[]; cursor: string; failure?: Error }>;
  /** Asking costs no quota. Empty where GitHub has no rate limits. */
  readQuotas(): Promise<Quota[]>;
  /** Where git fetches and pushes, and the header that authenticates it. */
  remote(): Promise<Remote>;
}

export interface Quota {
  resource: "core" | "graphql";
  limit: number;
  used: number;
  resetsAt: string;
}

export interface Remote {
  url: string;
  authorization: string;
}

export interface PollWatch {
  readyLabel: string;
  /** Pull requests whose checks or queue entry are awaited; those move no `updated_at`. One query covers all. */
  pulls: number[];
}

/** A hint, from a webhook or a poll, that something is worth another look. */
export type Change =
  | { kind: "issue"; number: number; labels: string[] }
  | { kind: "pull"; number: number }
  /** A new comment, or a new discussion's own text. `number` may be a pull request's. */
  | { kind: "comment"; on: "issue" | "discussion"; number: number; body: string }
  /** A push, a deletion, or a finished check or status on the branch. */
  | { kind: "branch"; name: string; isDefault: boolean }
  /** Renamed, its default branch changed, or access to it changed. */
  | { kind: "repository" };

export interface NewCommit {
  parents: string[];
  /** `content` is null for a deletion; `sha` is set instead for a submodule. */
  changes: { path: string; mode: string; content: Uint8Array | null; sha?: string }[];
  message: string;
}

/** Removing what is absent succeeds. */
export interface ForgeWrites {
  addLabel(issue: number, label: string): Promise<void>;
  removeLabel(issue: number, label: string): Promise<void>;
  addAssignees(issue: number, logins: string[]): Promise<void>;
  removeAssignees(issue: number, logins: string[]): Promise<void>;
  /** On an issue or a pull request. Returns the comment's node id. */
  comment(issue: number, body: string): Promise<string>;
  commentOnDiscussion(discussionNodeId: string, replyTo: string | null, body: string): Promise<string>;
  deleteComment(commentId: string, on: "issue" | "discussion" | "thread"): Promise<void>;
  /** Adds 👀 to any node that takes reactions. A thumbs-up would count as a vote. */
  react(subjectId: string): Promise<void>;
  setBody(issue: number, body: string): Promise<void>;
  setIssueState(issue: number, state: "open" | "completed" | "notPlanned"): Promise<void>;
  /** `parent` is the parent's database id. Returns the number. */
  createIssue(issue: {
    title: string;
    body: string;
    labels: string[];
    parent: string | null;
  }): Promise<number>;
  addBlocker(issue: number, blockerDatabaseId: string): Promise<void>;
  /** Adds the issue to the owner's project if need be. */
  setProjectField(issueNodeId: string, project: number, field: string, option: string): Promise<void>;

  /** Compare-and-set on a branch: `from` null creates it, `to` null deletes it. Refused if it is not at `from`. */
  moveBranch(branch: string, from: string | null, to: string | null): Promise<void>;
  /** Made through the API on the first parent's tree, so that GitHub signs it. Returns its sha. */
  createCommit(commit: NewCommit): Promise<string>;

  /** Returns the number, also of one that exists already. */
  openPull(pull: {
    head: string;
    base: string;
    title: string;
    body: string;
    draft: boolean;
  }): Promise<number>;
  updatePull(pull: number, fields: { body?: string; state?: "open" | "closed" }): Promise<void>;
  setDraft(pullNodeId: string, draft: boolean): Promise<void>;
  /** Logins, and teams as `org/slug`. */
  requestReviews(pull: number, reviewers: string[]): Promise<void>;
  withdrawReviewRequests(pull: number, reviewers: string[]): Promise<void>;
  replyToThread(threadId: string, body: string): Promise<string>;
  rerunFailedJobs(runId: string): Promise<void>;
  updateBranch(pull: number, expectedHead: string): Promise<void>;
  merge(pull: number, merge: { sha: string; method: MergeMethod }): Promise<void>;
  enqueue(pullNodeId: string, expectedHead: string): Promise<void>;
  dequeue(pullNodeId: string): Promise<void>;
}
