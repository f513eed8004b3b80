/** What a forge may lack. Each comment says what Checkweigh does without it. */
export interface Features {
  /**
   * Who changed an issue's body, and to what. Without it, the title and the body are pinned as they were read at the
   * start or at the last `/lfg`. The body is never edited, since an edit of ours could erase a person's unseen: one
   * comment of ours holds the todos, questions and history.
   */
  editHistory: boolean;
  /** Issues with a parent, and blockers among them. Without it, a plan to file phases is blocked. */
  subIssues: boolean;
  /** Conversations on a line of a diff. Without it, the adapter puts such comments in their review's body. */
  threads: boolean;
  /** A merge queue. Without it, pull requests are merged directly, one at a time. */
  queue: boolean;
  /** Running failed jobs again. Without it, the first failure counts. */
  rerun: boolean;
  /** Without it, a pull request is opened ready for review, and only the review label shows the hand-over. */
  drafts: boolean;
  /** Without it, there are no discussion items. */
  discussions: boolean;
  /** Boards with a status field. Without it, a step leaves the status out and says so. */
  projects: boolean;
  /** Whether a closed issue was done or not planned. Without it, every closed issue reads as done. */
  closeReasons: boolean;
  /** Making a commit through the API, so that the forge signs it. Without it, signing needs the server's own key. */
  apiCommits: boolean;
}

export type Feature = keyof Features;

/** Each as it reads after "The forge has no". */
export const FEATURE_NAMES: Record<Feature, string> = {
  editHistory: "edit history",
  subIssues: "sub-issues",
  threads: "review threads",
  queue: "merge queue",
  rerun: "way to run a job again",
  drafts: "draft pull requests",
  discussions: "discussions",
  projects: "projects",
  closeReasons: "reasons for closing an issue",
  apiCommits: "way to make a commit through its API",
};

/** How a pull request or a commit message closes an issue: a keyword, and then a reference. Letter case is ignored. */
export interface ClosingSyntax {
  /** Every form of each word, such as `fix`, `fixes` and `fixed`. */
  keywords: string[];
  /** What comes before the number, such as `#` or `/issues/`. */
  references: string[];
}

export interface WriteLimit {
  most: number;
  spanMs: number;
}

/** What a forge can do. It is part of the snapshot, so that the planner stays pure and a stored step replays. */
export interface Capabilities extends Features {
  /** What prompts call the forge. Unset for GitHub. */
  name?: string;
  /** For a feature that the repository has switched off, the name of the setting. */
  switchedOff?: Partial<Record<Feature, string>>;
  /** Asking for another review makes the forge's rules overlook that person's request for changes, so nobody is asked again. */
  askingLiftsObjection?: boolean;
  /** Globs for the files that the forge's own CI runs. They are protected, as those of the well-known CI systems are. */
  ciPaths: string[];
  closing: ClosingSyntax;
  /** What the forge allows one account. Empty if it sets no limit. */
  writeLimits: WriteLimit[];
}
