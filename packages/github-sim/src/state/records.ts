export type Role = "admin" | "maintain" | "write" | "triage" | "read" | "none";
export type MergeMethod = "merge" | "squash" | "rebase";

export interface User {
  login: string;
  role: Role;
}
export interface Token {
  token: string;
  login: string;
  expiresAt?: number;
  /** What it was not granted: the `read:project` scope, or reading checks, which no fine-grained token may. */
  lacks?: ("projects" | "checks")[];
}
export interface App {
  id: number;
  privateKey: string;
  login: string;
  /** Where the browser goes once the App is installed. */
  setupUrl?: string;
}
export interface OAuthClient {
  id: string;
  secret: string;
  callbackUrls: string[];
}
export interface Webhook {
  url: string;
  secret: string;
}

export interface Settings {
  app?: App;
  installationId?: number;
  webhook?: Webhook;
  oauthClient?: OAuthClient;
  /** GraphQL then calls each head's mergeability unknown until REST has been asked for it. */
  lazyMergeability?: boolean;
}

export interface Rules {
  /** The protected branch; the default branch, whatever its name, if omitted. */
  branch?: string;
  /** Which API shows the rules. Both are enforced alike. */
  source?: "ruleset" | "classic";
  requiredChecks?: string[];
  /** The branch must be up to date with its base. */
  strict?: boolean;
  requiredReviews?: number;
  dismissStaleReviews?: boolean;
  requireCodeOwnerReviews?: boolean;
  mergeMethods?: MergeMethod[];
  signedCommits?: boolean;
  conversationResolution?: boolean;
  mergeQueue?: boolean;
  /** Only these logins may update the branch. A ruleset's rule. */
  onlyUpdatedBy?: string[];
}

export interface Label {
  id: number;
  name: string;
  color: string;
  description: string | null;
}

export interface Repo {
  id: number;
  owner: string;
  name: string;
  formerNames: string[];
  forkOf?: number;
  description: string | null;
  defaultBranch: string;
  mergeMethods: MergeMethod[];
  deleteBranchOnMerge: boolean;
  labels: Label[];
  rules: Rules | null;
  queueHeld: boolean;
  createdAt: string;
}

export interface Upload {
  base64: string;
  signature: string;
  isPrivate?: boolean;
  storedAt?: string;
}

export interface Ref {
  repoId: number;
  name: string;
  sha: string;
}
export interface Reaction {
  id: number;
  login: string;
  content: string;
  createdAt: string;
}
export interface Edit {
  id: number;
  editor: string;
  body: string;
  at: string;
}

/** Anything that someone wrote, can edit and can react to. */
export interface Post {
  id: number;
  author: string;
  body: string;
  createdAt: string;
  updatedAt: string;
  edits: Edit[];
  reactions: Reaction[];
}

export type EventDetail =
  | { event: "labeled" | "unlabeled"; label: Label }
  | { event: "assigned" | "unassigned" | "review_requested" | "review_request_removed"; login: string }
  | { event: "renamed"; from: string; to: string }
  | { event: "closed"; stateReason: string | null; sha?: string; closedByPull?: number }
  | { event: "merged"; sha: string }
  | { event: "head_ref_force_pushed"; before: string; sha: string }
  | { event: "removed_from_merge_queue"; reason: string; sha: string }
  | {
      event:
        | "reopened"
        | "ready_for_review"
        | "convert_to_draft"
        | "head_ref_deleted"
        | "added_to_merge_queue"
        | "base_ref_changed";
    };
export type IssueEvent = EventDetail & { id: number; actor: string; at: string };

export interface Issue extends Post {
  repoId: number;
  number: number;
  title: string;
  state: "open" | "closed";
  stateReason: string | null;
  closedAt: string | null;
  /** Orders updates within one second, which is all that GitHub's timestamps resolve. */
  revision: number;
  labelIds: number[];
  assignees: string[];
  comments: Post[];
  events: IssueEvent[];
  parent: string | null;
  subIssues: string[];
  blockedBy: string[];
  pull?: PullDetail;
}

export interface Review extends Post {
  state: "APPROVED" | "CHANGES_REQUESTED" | "COMMENTED" | "DISMISSED" | "PENDING";
  sha: string;
}

export interface ReviewComment extends Post {
  reviewId: number;
}

export interface ReviewThread {
  id: number;
  path: string;
  line: number | null;
  sha: string;
  resolvedBy: string | null;
  comments: ReviewComment[];
}

export interface QueueEntry {
  id: number;
  by: string;
  at: string;
  /** The merge under test, once this entry is first in line. */
  candidate?: { branch: string; sha: string; baseSha: string };
}

export interface PullDetail {
  headRepoId: number;
  head: string;
  headSha: string;
  base: string;
  /** The base when the pull request was opened or closed. An open one is compared with the base's tip. */
  baseSha: string;
  draft: boolean;
  merged: { sha: string; by: string; at: string } | null;
  reviewRequests: { login: string; asCodeOwner: boolean }[];
  reviews: Review[];
  threads: ReviewThread[];
  /** The head for which REST was last asked. */
  askedFor?: string;
  queued: QueueEntry | null;
}
export type Pull = Issue & { pull: PullDetail };

/** What is left of a deleted or transferred issue. */
export interface Tombstone {
  movedTo: string | null;
}

export type Conclusion =
  "success" | "failure" | "neutral" | "cancelled" | "skipped" | "timed_out" | "action_required" | "stale";

export interface CheckRun {
  id: number;
  name: string;
  status: "queued" | "in_progress" | "completed";
  conclusion: Conclusion | null;
  startedAt: string;
  completedAt: string | null;
  detailsUrl: string | null;
  output: { title?: string; summary?: string; text?: string };
  /** Set for a job of a workflow run. */
  job?: { runId: number; attempt: number; log: string; continuesOnError?: boolean };
}

export interface CommitStatus {
  id: number;
  context: string;
  state: "error" | "failure" | "pending" | "success";
  description: string | null;
  targetUrl: string | null;
  creator: string;
  createdAt: string;
}

export interface WorkflowRun {
  id: number;
  /** `CI` if omitted. */
  name?: string;
  isCancelled?: true;
  branch: string;
  actor: string;
  attempt: number;
  createdAt: string;
}

export interface CommitChecks {
  repoId: number;
  sha: string;
  suiteId: number;
  runs: CheckRun[];
  statuses: CommitStatus[];
  workflowRun?: WorkflowRun;
  /** Runs of other workflows than the commit's CI. The id of each is its check suite's too. */
  dispatched?: WorkflowRun[];
  /** The suite that an app was given, and in which it never runs anything. */
  idleSuite?: { id: number; createdAt: string };
}

/** CI that has yet to finish. It is stored so that a restart resumes it. */
export interface CiRequest {
  repoId: number;
  sha: string;
  branch: string;
  actor: string;
  attempt: number;
  /** The jobs to run again; all of them if omitted. */
  only?: string[];
}

export interface ProjectItem {
  id: number;
  issue: string;
  values: Record<string, { option: string; at: string }>;
  createdAt: string;
}

export interface Project {
  id: number;
  owner: string;
  number: number;
  title: string;
  fields: { id: number; name: string; options: { id: string; name: string }[] }[];
  items: ProjectItem[];
}

export interface DiscussionComment extends Post {
  replyTo: number | null;
}

export interface Discussion extends Post {
  repoId: number;
  number: number;
  title: string;
  category: string;
  closedAt: string | null;
  comments: DiscussionComment[];
}
