import type { Capabilities } from "./capabilities";

export type MergeMethod = "squash" | "merge" | "rebase";

/** What all of the forge's rules, together, ask of a branch. */
export interface BranchRules {
  requiredChecks: string[];
  requiredApprovals: number;
  requireUpToDate: boolean;
  requireSignatures: boolean;
  requireResolvedThreads: boolean;
  mergeQueue: boolean;
  /** Those that both the repository's settings and its rules allow. */
  mergeMethods: MergeMethod[];
  /** Set if a rule lets only some accounts update the branch: whether ours is one. The forge calls every merge blocked. */
  restricted?: "bypassed" | "barred";
  /** How many people could approve a pull request of ours. Read only where reviews are required and we write as a person. */
  otherWriters?: number;
}

/** The branch that a pull request is to merge into. */
export interface Base {
  name: string;
  sha: string;
  /** Those on its head. */
  checks: Check[];
  rules: BranchRules;
  hasCiFiles: boolean;
}

export interface Repository {
  /** The current `owner/name`; after a rename it differs from the item's key. */
  name: string;
  defaultBranch: string;
  defaultSha: string;
  /** `.checkweigh.yml` on the default branch; null if there is none. */
  policyText: string | null;
  /** The default branch has a CI system's file. */
  hasCiFiles: boolean;
  /** The checks on the default branch's head. */
  baseChecks: Check[];
  /** The newest commit subjects on the default branch, up to 20. */
  recentSubjects: string[];
  /** Most of those commits have a `Signed-off-by` line, or the forge asks for one. */
  signsOff: boolean;
  /** A merge's commit message is the pull request's description. */
  descriptionBecomesCommit: boolean;
  pullTemplate: string | null;
  rules: BranchRules;
  capabilities: Capabilities;
  /** The forge cannot tell who may write here, so `canWrite` goes by the list in Settings. */
  writersAreListed?: boolean;
}

/** A CI job or a commit status. Of several attempts under one name and source, only the latest. */
export interface Check {
  /** Differs for each attempt. */
  id: string;
  name: string;
  /**
   * A time-out counts as failed, and a failure that its workflow allows as neutral. A queued workflow run that has no
   * job yet is one queued check. A cancelled job is left out if another run of its workflow has that job.
   */
  status: "queued" | "pending" | "passed" | "failed" | "cancelled" | "neutral" | "skipped";
  /** For a queued check, when it was queued. */
  startedAt: string | null;
  url: string | null;
  summary: string;
  /** Set for a job of the forge's own CI. Its log can be read by `jobId`, and with `rerun` its run can be repeated. */
  actions: { runId: string; jobId: string } | null;
}

export function isUnfinished({ status }: Check): boolean {
  return status === "queued" || status === "pending";
}

export interface CheckedCommit {
  sha: string;
  checks: Check[];
}

export interface Commit {
  sha: string;
  tree: string;
  parents: string[];
}

export interface Branch {
  name: string;
  head: Commit;
  /** The head and its newest ancestors, up to 10. */
  recent: Commit[];
  /** Another open pull request goes into it or comes from it, and would be closed with it. */
  isTargeted?: boolean;
}
