import type {
  Base,
  Blocker,
  BodyVersion,
  BranchReading,
  Capabilities,
  CheckedCommit,
  DiscussionReading,
  ForgeId,
  IssueOutline,
  IssueReading,
  LinkedIssue,
  MergeMethod,
  PullReading,
  Repository,
} from "@checkweigh/domain";

/**
 * Where issues, branches and pull requests live. Every call may throw `Unavailable`, `Refused` or `AccessLost`. None
 * sleeps through a rate limit, and a write is sent at most once: the engine looks before it acts again.
 *
 * A method that "needs" a capability throws `Refused` on a forge that lacks it. Issues and pull requests share one
 * sequence of numbers. `packages/selftest` holds the contract that every adapter passes.
 */
export interface Forge {
  /** The most that this forge can do. A reading's own `repository.capabilities` is what plans go by. */
  capabilities: Capabilities;
  /** Of several merges that are sent into one base at once, all but one fail. */
  mergesCollide?: boolean;
  /** By `owner/name`. */
  repo(name: string): ForgeRepo;
}

export type ForgeRepo = ForgeReads & ForgeWrites;

export interface IssueQuery {
  /** When null, a branch named like `agent001/<number>` is looked for. Of its pull requests the open one wins, then the newest; never a fork's. */
  branch: string | null;
  /** Whether to fill in `projectFields`, which may need a permission that the credential lacks. */
  projects: boolean;
}

export interface ForgeReads {
  /** Read at every step, so it should cost few calls. Throws `Gone`. */
  readIssue(number: number, query: IssueQuery): Promise<IssueReading>;
  /** Needs `discussions`. Throws `Gone`. */
  readDiscussion(number: number): Promise<DiscussionReading>;
  readRepository(): Promise<Repository>;
  /** A branch that belongs to no issue, with its pull request. */
  readBranch(name: string): Promise<BranchReading>;
  /** Anyone's pull request, with its branch. Throws `Gone`. */
  readPull(number: number): Promise<PullReading>;
  /** A branch as pull requests into it find it; null if there is none. */
  readBase(name: string): Promise<Base | null>;
  /** Up to 50 of a branch's newest commits along first parents, newest first. Empty if there is no such branch. */
  readLine(branch: string): Promise<CheckedCommit[]>;
  /** `versions` is empty without `editHistory`. Throws `Gone`. */
  readBody(number: number): Promise<{ body: string; versions: BodyVersion[] }>;
  readPullBody(pull: number): Promise<string>;
  readBranchHead(branch: string): Promise<string | null>;
  /** The 50 newest issues, open or closed, newest first. */
  recentIssues(): Promise<IssueOutline[]>;
  readBlockers(numbers: number[]): Promise<Record<number, Blocker[]>>;
  /** An issue or a pull request, for an agent to read. Throws `Gone`. */
  readLinked(number: number): Promise<LinkedIssue>;
  /** Whether this is the address of a file that was uploaded to the forge. Makes no call. */
  isAttachment(url: string): boolean;
  /**
   * Throws `Refused` for any other address, for a larger file, and for a redirect to a private address that is not the
   * forge's own. The credential goes to no other host.
   */
  readAttachment(url: string, limits: { maxBytes: number; signal: AbortSignal }): Promise<Uint8Array>;
  /** The last megabyte of a job's log; null if it cannot be read. */
  readJobLog(job: ForgeId): Promise<string | null>;
  /**
   * What changed since `cursor`. With a null cursor: every open issue with the ready label, and the last week's comments.
   * `failure` is of a part that could not be read. The other parts' changes stand, and the next poll reads that part again.
   */
  poll(
    cursor: string | null,
    watch: PollWatch,
  ): Promise<{ changes: Change[]; cursor: string; failure?: Error }>;
  /** Asking costs no quota. Empty where the forge has no rate limits. */
  readQuotas(): Promise<Quota[]>;
  /** The account that we write under, with an address by which the forge knows a commit for that account's. */
  readAccount(): Promise<Author>;
  /** Where git fetches and pushes, and the header that authenticates it. */
  remote(): Promise<Remote>;
}

export interface Author {
  name: string;
  email: string;
}

export interface Quota {
  /** The forge's own name for what it counts. */
  resource: string;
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
  /** Pull requests whose checks or place in the queue are awaited. A forge does not count those as updates. */
  pulls: number[];
  /** With a null cursor, also list every open pull request of a bot's. */
  botPulls?: boolean;
}

/** A hint, from a webhook or a poll, that something is worth another look. */
export type Change =
  | { kind: "issue"; number: number; labels: string[] }
  /** `bot` is the login of its author, if that is a bot and it is open. */
  | { kind: "pull"; number: number; bot?: string }
  /** A new comment, or a new discussion's own text. `number` may be a pull request's. */
  | { kind: "comment"; on: "issue" | "discussion"; number: number; body: string }
  /** A push, a deletion, or a finished check or status on the branch. */
  | { kind: "branch"; name: string; isDefault: boolean }
  /** A finished check or status on a commit whose branch the forge does not name. */
  | { kind: "checks" }
  /** Renamed, its default branch changed, or access to it changed. */
  | { kind: "repository" };

export interface NewIssue {
  title: string;
  body: string;
  labels: string[];
  /** The parent's `databaseId`. Needs `subIssues`. */
  parent: ForgeId | null;
}

export interface LabelChange {
  add: string[];
  remove: string[];
}

export interface NewPull {
  head: string;
  base: string;
  title: string;
  body: string;
  /** Needs `drafts`. */
  draft: boolean;
}

export interface NewCommit {
  parents: string[];
  /** `content` is null for a deletion; `sha` is set instead for a submodule. */
  changes: { path: string; mode: string; content: Uint8Array | null; sha?: string }[];
  message: string;
}

/**
 * Removing what is absent succeeds. A `ForgeId` is one that this adapter gave in a reading: a comment's or a thread's
 * `id`, or else the subject's `nodeId`.
 */
export interface ForgeWrites {
  /** Makes the label if the repository has none of that name. */
  addLabel(issue: number, label: string): Promise<void>;
  removeLabel(issue: number, label: string): Promise<void>;
  /** Adds and then removes, in as few writes as the forge allows. It leaves every other label alone. */
  changeLabels(issue: { number: number; nodeId: ForgeId }, change: LabelChange): Promise<void>;
  addAssignees(issue: number, logins: string[]): Promise<void>;
  removeAssignees(issue: number, logins: string[]): Promise<void>;
  /** On an issue or a pull request. */
  comment(issue: number, body: string): Promise<ForgeId>;
  /** Needs `discussions`. */
  commentOnDiscussion(discussion: ForgeId, replyTo: ForgeId | null, body: string): Promise<ForgeId>;
  /** Of one on an issue or a pull request. */
  editComment(comment: ForgeId, body: string): Promise<void>;
  deleteComment(comment: ForgeId, on: "issue" | "discussion" | "thread"): Promise<void>;
  /** Adds 👀 to an issue, a discussion or a comment. A thumbs-up would count as a vote. */
  react(subject: ForgeId): Promise<void>;
  setBody(issue: number, body: string): Promise<void>;
  /** Without `closeReasons`, both ways of closing are the same. */
  setIssueState(issue: number, state: "open" | "completed" | "notPlanned"): Promise<void>;
  /** Returns the number. */
  createIssue(issue: NewIssue): Promise<number>;
  /** `blocker` is a `databaseId`. Needs `subIssues`. */
  addBlocker(issue: number, blocker: ForgeId): Promise<void>;
  /** Adds the issue to the owner's project if need be. Needs `projects`. */
  setProjectField(issue: ForgeId, project: number, field: string, option: string): Promise<void>;

  /** Compare-and-set on a branch: `from` null creates it, `to` null deletes it. Refused if it is not at `from`. */
  moveBranch(branch: string, from: string | null, to: string | null): Promise<void>;
  /** Made on the first parent's tree, and on no branch. Returns its sha. Needs `apiCommits`. */
  createCommit(commit: NewCommit): Promise<string>;

  /** Returns the number, also of one that is open already. */
  openPull(pull: NewPull): Promise<number>;
  updatePull(
    pull: number,
    fields: { title?: string; body?: string; state?: "open" | "closed" },
  ): Promise<void>;
  /** Needs `drafts`. */
  setDraft(pull: ForgeId, draft: boolean): Promise<void>;
  /** Logins, and teams as `org/slug`. */
  requestReviews(pull: number, reviewers: string[]): Promise<void>;
  withdrawReviewRequests(pull: number, reviewers: string[]): Promise<void>;
  /** Needs `threads`. */
  replyToThread(thread: ForgeId, body: string): Promise<ForgeId>;
  /** `run` is a check's `actions.runId`. Needs `rerun`. */
  rerunFailedJobs(run: ForgeId): Promise<void>;
  /** Merges the base into the pull request's branch. Refused unless that is at `expectedHead`. */
  updateBranch(pull: number, expectedHead: string): Promise<void>;
  /** Refused unless the head is `sha`. */
  merge(pull: number, merge: { sha: string; method: MergeMethod }): Promise<void>;
  /** Refused unless the head is `expectedHead`. Needs `queue`. */
  enqueue(pull: ForgeId, expectedHead: string): Promise<void>;
  /** Needs `queue`. */
  dequeue(pull: ForgeId): Promise<void>;
}
