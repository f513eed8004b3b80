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
  /** Of the paths, modes and changed lines, but not of where in each file the lines stand. */
  digest: string;
  files: ChangedFile[];
  /** Found on added lines only: the first few of each file. */
  secrets: { path: string; line: number; rule: string }[];
  /** Files that the scan for secrets could not finish. */
  unscanned?: string[];
  /** Files whose added lines hold a conflict marker that a merge of ours wrote. */
  conflictMarkers: string[];
  /** Files that add any other such line: a fixture, or what is left of someone else's merge. */
  markerLookalikes?: string[];
}

/** A branch against its base. */
export interface Comparison {
  mergeBase: string;
  ahead: number;
  behind: number;
  /** Files that a merge would leave in conflict. */
  conflicts: string[];
  /** What merging the branch would do to its base. With conflicts, the branch's own diff. */
  diff: DiffSummary;
}

/** What has become of a base's history since a branch left it. */
export type BaseHistory =
  | { kind: "kept" }
  /** A force-push removed this many commits that the branch still holds. */
  | { kind: "rewritten"; commits: number }
  /** The two have no commit in common. */
  | { kind: "replaced" };
