export const PROJECT_STATUSES = [
  "Backlog",
  "Ready",
  "In progress",
  "In review",
  "Done",
  "Blocked",
  "Error",
] as const;
export type ProjectStatus = (typeof PROJECT_STATUSES)[number];

export interface HistoryEntry {
  iteration: number;
  phase: string;
  action: string;
}

export interface BodyStructure {
  hasDescription: boolean;
  hasTodos: boolean;
  hasHistory: boolean;
  hasAgentNotes: boolean;
  hasQuestions: boolean;
  hasAffectedAreas: boolean;
  hasRequirements: boolean;
  hasApproach: boolean;
  hasAcceptanceCriteria: boolean;
  hasTesting: boolean;
  hasRelated: boolean;
  todoStats: { total: number; completed: number; uncheckedNonManual: number };
  questionStats: { total: number; answered: number };
  historyEntries: HistoryEntry[];
}

export type ExpectedBody = Partial<Omit<BodyStructure, "todoStats" | "questionStats">> & {
  todoStats?: Partial<BodyStructure["todoStats"]>;
  questionStats?: Partial<BodyStructure["questionStats"]>;
};

export interface PullNode {
  state?: "open" | "closed" | "merged";
  isDraft?: boolean;
  base?: string;
  headSha?: string;
  hasMergeCommit?: boolean;
  /** In the merge queue, or merged. */
  isQueued?: boolean;
  reviewers?: string[];
  checkIds?: string[];
  markers?: string[];
  absent?: { reviewers?: string[]; checkIds?: string[] };
}

/** One issue or discussion. An outcome holds only the fields that it predicts; the actual tree holds all. */
export interface TreeNode {
  number?: number;
  /** Finds a sub-issue whose number was unknown when it was predicted. */
  marker?: string;
  state?: "open" | "closed";
  projectStatus?: string | null;
  iteration?: number;
  failures?: number;
  labels?: string[];
  assignees?: string[];
  blockedBy?: number[];
  hasBranch?: boolean;
  /** The head commit of its branch. `parent` is the first parent. */
  head?: { sha?: string; tree?: string; parent?: string } | null;
  hasPR?: boolean;
  pr?: PullNode | null;
  body?: ExpectedBody;
  /** The markers of our comments. */
  markers?: string[];
  /** The ids of the posts that we reacted to. */
  reactions?: string[];
  /** How each run ended, by run id. */
  runs?: Record<string, string>;
  /** What must not be there: members of the list of the same name, or `true` for a flag that must be false. */
  absent?: { labels?: string[]; assignees?: string[]; markers?: string[]; hasBranch?: true; hasPR?: true };
}

export interface StateTree {
  issue?: TreeNode;
  discussion?: TreeNode;
  train?: TreeNode;
  subIssues?: TreeNode[];
}

export interface FieldDiff {
  /** Such as `issue.labels` or `subIssues[123].body.hasHistory`. */
  path: string;
  expected: unknown;
  actual: unknown;
  comparison: "exact" | "superset" | "gte" | "lte" | "history_entry" | "absent";
}

export interface VerifyResult {
  pass: boolean;
  matchedOutcomeIndex: number | null;
  bestMatch: { outcomeIndex: number; diffs: FieldDiff[] };
}
