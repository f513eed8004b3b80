import type { Instant } from "../instant";
import type { BodyVersion, Comment, ForgeId, Person, TimelineEntry } from "./people";
import type { PullRequest } from "./pull";
import type { Branch, Repository } from "./repository";

export interface IssueOutline {
  number: number;
  /** Names the issue as the subject of a reaction or a project's field. */
  nodeId: ForgeId;
  /** Names it as a parent or a blocker. It may be the same as `nodeId`. */
  databaseId: ForgeId;
  title: string;
  /** A null body reads as empty. */
  body: string;
  state: "open" | "closed";
  /** Closed as not planned, or as a duplicate. */
  notPlanned: boolean;
  byViewer: boolean;
  labels: string[];
  /** `repo` is null for an issue in the same repository. */
  blockedBy: Blocker[];
}

export interface Blocker {
  repo: string | null;
  number: number;
  state: "open" | "closed";
}

export interface Issue extends IssueOutline {
  url: string;
  author: Person;
  createdAt: Instant;
  updatedAt: Instant;
  assignees: string[];
  viewerReacted: boolean;
  /** Oldest first, all of them. */
  comments: Comment[];
  /** Oldest first; the newest 100. */
  timeline: TimelineEntry[];
  /** Oldest first; the newest 30. Empty until the first edit, then the original comes first. Needs `editHistory`. */
  versions: BodyVersion[];
  /** Older versions exist than those listed. */
  versionsTruncated: boolean;
  /** Single-select values by project number, then field name. Empty unless projects were asked for. */
  projectFields: Record<string, Record<string, string>>;
  parent: number | null;
  subIssues: IssueOutline[];
  /** Set only where someone's pull request stands in for an issue. */
  head?: PullHead;
}

/** An issue or a pull request that another's text refers to. */
export interface LinkedIssue extends Pick<
  Issue,
  | "number"
  | "title"
  | "body"
  | "author"
  | "byViewer"
  | "createdAt"
  | "updatedAt"
  | "timeline"
  | "versions"
  | "versionsTruncated"
> {
  isPull: boolean;
  state: "open" | "closed" | "merged";
  /** Oldest first; the newest 50. */
  comments: Comment[];
  /** How many came before those. */
  earlierComments: number;
}

/** The branch that a pull request comes from. */
export interface PullHead {
  name: string;
  isFork: boolean;
  /** It has rules of its own about who may push to it, as a branch that others build on has. */
  isProtected: boolean;
}

/** What the forge says about a branch and its pull request. */
export interface BranchReading {
  repository: Repository;
  branch: Branch | null;
  pull: PullRequest | null;
}

/** A pull request, whoever opened it. `branch` is null for a fork's. */
export interface PullReading extends BranchReading {
  pull: PullRequest;
  head: PullHead;
  author: Person;
  createdAt: Instant;
}

export interface IssueReading extends BranchReading {
  issue: Issue;
}

export interface DiscussionReading {
  repository: Repository;
  discussion: {
    number: number;
    nodeId: ForgeId;
    url: string;
    title: string;
    body: string;
    state: "open" | "closed";
    author: Person;
    updatedAt: Instant;
    editedAt: Instant | null;
    /** Comments and their replies in one list, oldest first. `threadId` is the top-level comment's id. */
    comments: (Comment & { threadId: string })[];
    viewerReacted: boolean;
    createdAt: Instant;
  };
}
