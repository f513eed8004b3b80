export interface ChangedFile {
  path: string;
  /** Set for a rename. */
  previousPath: string | null;
  status: "added" | "modified" | "deleted" | "renamed";
  additions: number;
  deletions: number;
}

/** What grading needs to know of a diff. It never holds a secret's value. */
export interface DiffSummary {
  files: ChangedFile[];
  /** Found on added lines only. */
  secrets: { path: string; line: number; rule: string }[];
  /** Files whose added lines hold a conflict marker that a merge of ours wrote. */
  conflictMarkers: string[];
  /** Files that add any other such line: a fixture, or what is left of someone else's merge. */
  markerLookalikes?: string[];
}

/** A branch against the default branch. */
export interface Comparison {
  mergeBase: string;
  ahead: number;
  behind: number;
  /** Files that a merge would leave in conflict. */
  conflicts: string[];
  /** Merge base to head. */
  diff: DiffSummary;
}
