import type { Instant } from "../instant";
import type { CheckSigns } from "./check-signs";
import type { Comment, ForgeId, Person, TimelineEntry } from "./people";
import type { Check } from "./repository";

export interface Review {
  id: string;
  author: Person;
  state: "approved" | "changesRequested" | "commented" | "dismissed";
  body: string;
  commit: string | null;
  at: Instant;
}

export interface ReviewThread {
  id: ForgeId;
  path: string;
  line: number | null;
  /** The first line, where it is about several. */
  startLine?: number | null;
  /** The part of the diff that it was written on. */
  hunk?: string;
  isResolved: boolean;
  comments: Comment[];
}

export interface PullRequest {
  number: number;
  nodeId: ForgeId;
  url: string;
  title: string;
  body: string;
  state: "open" | "closed" | "merged";
  isDraft: boolean;
  updatedAt: Instant;
  base: string;
  headSha: string;
  /** When its newest commit that is not a merge was committed; null if that is not known. */
  changedAt: Instant | null;
  labels: string[];
  mergeCommit: string | null;
  /** `dirty` has conflicts, `blocked` breaks a rule, `unstable` has a check that is not passed and not required. */
  mergeState: "clean" | "dirty" | "blocked" | "behind" | "unstable" | "unknown";
  reviewDecision: "approved" | "changesRequested" | "required" | null;
  /** Submitted reviews, oldest first. */
  reviews: Review[];
  /** Logins, and teams as `org/slug`. */
  requestedReviewers: { name: string; asCodeOwner: boolean }[];
  /** Without the comments of a review that has not been submitted. */
  threads: ReviewThread[];
  /** Our account has begun a review and not submitted it. A reply to a thread would join it, unseen. */
  hasDraftReview?: boolean;
  comments: Comment[];
  /** For `headSha`; null if the credential may not read them. */
  checks: Check[] | null;
  checkSigns: CheckSigns;
  /** The open issues that it depends on, where the forge holds a merge for them. */
  blockedBy?: { repo: string | null; number: number }[];
  isQueued: boolean;
  /** Oldest first. */
  timeline: TimelineEntry[];
}
