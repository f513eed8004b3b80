import type { EventType } from "./selections";

// What the selections in this folder return.

export interface List<T> {
  nodes: (T | null)[] | null;
}

export interface Page<T> extends List<T> {
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export type ActorNode = { __typename: string; login?: string } | null;

export interface ReactableNode {
  reactionGroups: { content: string; viewerHasReacted: boolean }[] | null;
}

export interface CommentNode extends ReactableNode {
  id: string;
  author: ActorNode;
  body: string;
  createdAt: string;
  lastEditedAt: string | null;
}

export interface EventNode {
  __typename: EventType;
  id: string;
  createdAt: string;
  actor: ActorNode;
  label?: { name: string };
  assignee?: ActorNode;
  previousTitle?: string;
  reason?: string | null;
}

export interface EditNode {
  editor: ActorNode;
  editedAt: string;
  deletedAt: string | null;
  diff: string | null;
}

export interface BlockerNode {
  number: number;
  state: string;
  repository: { nameWithOwner: string };
}

export interface OutlineNode {
  id: string;
  fullDatabaseId: string | number;
  number: number;
  title: string;
  body: string | null;
  state: string;
  stateReason: string | null;
  viewerDidAuthor: boolean;
  labels: Page<{ name: string }> | null;
  blockedBy?: List<BlockerNode>;
}

export interface IssueNode extends OutlineNode, ReactableNode {
  url: string;
  author: ActorNode;
  createdAt: string;
  updatedAt: string;
  assignees: List<{ login: string }>;
  comments: Page<CommentNode>;
  timelineItems: List<EventNode>;
  userContentEdits: Page<EditNode> | null;
  parent?: Omit<BlockerNode, "state"> | null;
  subIssues?: Page<OutlineNode & { repository: { nameWithOwner: string } }>;
  projectItems?: List<{
    project: { number: number };
    fieldValues: List<{ name?: string | null; field?: { name?: string } }>;
  }> | null;
}

export interface CheckRunNode {
  __typename: "CheckRun";
  id: string;
  databaseId: number | null;
  name: string;
  status: string;
  conclusion: string | null;
  startedAt: string | null;
  completedAt: string | null;
  detailsUrl: string | null;
  title: string | null;
  summary: string | null;
  checkSuite: Pick<SuiteNode, "id" | "status" | "app" | "workflowRun"> & { branch: { name: string } | null };
}

export interface SuiteNode {
  id: string;
  status: string;
  conclusion: string | null;
  createdAt: string;
  app: { slug: string } | null;
  workflowRun: { databaseId: number | null; event: string; workflow: { name: string } } | null;
}

export interface StatusNode {
  __typename: "StatusContext";
  id: string;
  context: string;
  state: string;
  createdAt: string;
  targetUrl: string | null;
  description: string | null;
}

export type RollupNode = { id: string; contexts: Page<CheckRunNode | StatusNode> } | null;

export interface HeadNode {
  id: string;
  oid: string;
  statusCheckRollup: RollupNode;
  checkSuites: Page<SuiteNode> | null;
}

export type CheckNameNode =
  | Pick<CheckRunNode, "__typename" | "name" | "conclusion" | "startedAt">
  | Pick<StatusNode, "__typename" | "context" | "createdAt">;

export interface CheckedCommitNode {
  oid: string;
  statusCheckRollup: { id: string; contexts: Page<CheckNameNode> } | null;
}

export interface RecentPullNode extends Pick<
  PullNode,
  "number" | "state" | "isDraft" | "isCrossRepository" | "headRefName" | "mergeCommit"
> {
  mergedAt: string | null;
  files: List<{ path: string }> | null;
  commits: List<{ commit: CheckedCommitNode }>;
}

export interface ReviewNode {
  id: string;
  author: ActorNode;
  state: "PENDING" | "COMMENTED" | "APPROVED" | "CHANGES_REQUESTED" | "DISMISSED";
  body: string;
  commit: { oid: string } | null;
  submittedAt: string | null;
}

export interface ThreadNode {
  id: string;
  path: string;
  line: number | null;
  isResolved: boolean;
  comments: Page<CommentNode>;
}

export interface PullNode {
  id: string;
  number: number;
  url: string;
  title: string;
  body: string | null;
  state: "OPEN" | "CLOSED" | "MERGED";
  isDraft: boolean;
  isCrossRepository: boolean;
  updatedAt: string;
  baseRefName: string;
  headRefName: string;
  headRefOid: string;
  mergeCommit: { oid: string } | null;
  mergeStateStatus: string;
  reviewDecision: "APPROVED" | "CHANGES_REQUESTED" | "REVIEW_REQUIRED" | null;
  isInMergeQueue: boolean;
  reviewRequests: List<{
    asCodeOwner: boolean;
    requestedReviewer: (ActorNode & { combinedSlug?: string }) | null;
  }> | null;
  commits: List<{ commit: HeadNode }>;
  latestCommits: List<{ commit: CheckedCommitNode }>;
  reviews: Page<ReviewNode> | null;
  reviewThreads: Page<ThreadNode>;
  comments: Page<CommentNode>;
  timelineItems: List<EventNode>;
}

export interface CommitNode {
  oid: string;
  tree: { oid: string };
  parents: List<{ oid: string }>;
}

export interface DiscussionNode extends CommentNode {
  number: number;
  url: string;
  title: string;
  closed: boolean;
  updatedAt: string;
  comments: Page<CommentNode & { replies: Page<CommentNode> }>;
}

export interface ProtectionNode {
  requiredApprovingReviewCount: number | null;
  requiredStatusCheckContexts: (string | null)[] | null;
  requiresConversationResolution: boolean;
  requiresLinearHistory: boolean;
  requiresSignatures?: boolean;
  requiresCommitSignatures?: boolean;
  requiresStrictStatusChecks?: boolean;
}

export type FolderNode = { entries?: { name: string; mode?: number }[] | null } | null;

export interface RepositoryNode {
  nameWithOwner: string;
  squashMergeAllowed: boolean;
  mergeCommitAllowed: boolean;
  rebaseMergeAllowed: boolean;
  mergeQueue: { id: string } | null;
  pullRequestTemplates: { body: string | null }[] | null;
  policy:
    | {
        __typename: "Blob";
        oid: string;
        byteSize: number;
        isBinary: boolean | null;
        isTruncated: boolean;
        text: string | null;
      }
    | { __typename: "Tree" | "Commit" }
    | null;
  workflows: FolderNode;
  giteaWorkflows: FolderNode;
  forgejoWorkflows: FolderNode;
  defaultBranchRef: {
    name: string;
    refUpdateRule: ProtectionNode | null;
    branchProtectionRule: ProtectionNode | null;
    target: {
      oid: string;
      tree: FolderNode;
      history: List<{ oid: string; messageHeadline: string }>;
      statusCheckRollup: RollupNode;
    };
  } | null;
}
