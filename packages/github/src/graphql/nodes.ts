import { z } from "zod";

// What the selections in this folder return. A field is nullable wherever GitHub's schema allows it, since a
// credential that may not read it gets null. A word that we only compare stays a string, so a new value breaks nothing.

export interface List<T> {
  nodes: (T | null)[] | null;
}

export interface Page<T> extends List<T> {
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export function listOf<T>(node: z.ZodType<T>): z.ZodType<List<T>> {
  return z.object({ nodes: z.array(node.nullable()).nullable() });
}

export function pageOf<T>(node: z.ZodType<T>): z.ZodType<Page<T>> {
  return z.object({
    nodes: z.array(node.nullable()).nullable(),
    pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
  });
}

const Text = z.string();
const MaybeText = z.string().nullable();
const GitObject = z.object({ oid: Text });
const InRepository = z.object({ nameWithOwner: Text });
export const Named = z.object({ name: Text });

const Actor = z.object({ __typename: Text, login: Text.optional(), databaseId: z.number().nullish() });
const ActorNode = Actor.nullable();
export type ActorNode = z.infer<typeof ActorNode>;

const ReactableNode = z.object({
  reactionGroups: z.array(z.object({ content: Text, viewerHasReacted: z.boolean() })).nullable(),
});
export type ReactableNode = z.infer<typeof ReactableNode>;

export const CommentNode = ReactableNode.extend({
  id: Text,
  author: ActorNode,
  body: Text,
  createdAt: Text,
  lastEditedAt: MaybeText,
  /** Of a review's comment. */
  state: Text.optional(),
});
export type CommentNode = z.infer<typeof CommentNode>;

const EventNode = z.object({
  __typename: z.enum([
    "LabeledEvent",
    "UnlabeledEvent",
    "AssignedEvent",
    "UnassignedEvent",
    "ClosedEvent",
    "ReopenedEvent",
    "RenamedTitleEvent",
    "ReadyForReviewEvent",
    "ConvertToDraftEvent",
    "RemovedFromMergeQueueEvent",
    "HeadRefDeletedEvent",
  ]),
  id: Text,
  createdAt: Text,
  actor: ActorNode,
  label: Named.optional(),
  assignee: ActorNode.optional(),
  previousTitle: Text.optional(),
  reason: MaybeText.optional(),
});
export type EventNode = z.infer<typeof EventNode>;
export type EventType = EventNode["__typename"];

const EditNode = z.object({ editor: ActorNode, editedAt: Text, deletedAt: MaybeText, diff: MaybeText });
export type EditNode = z.infer<typeof EditNode>;

/** `blockedBy` is absent where the server has no dependencies, and the query leaves it out. */
export const BlockedNode = z.object({
  blockedBy: listOf(z.object({ number: z.number(), state: Text, repository: InRepository })).nullish(),
});
export type BlockedNode = z.infer<typeof BlockedNode>;

export const OutlineNode = BlockedNode.extend({
  id: Text,
  fullDatabaseId: z.union([Text, z.number()]).nullable(),
  number: z.number(),
  title: Text,
  body: MaybeText,
  state: Text,
  stateReason: MaybeText,
  viewerDidAuthor: z.boolean(),
  labels: pageOf(Named).nullable(),
});
export type OutlineNode = z.infer<typeof OutlineNode>;

export const SubIssueNode = OutlineNode.extend({ repository: InRepository });
export type SubIssueNode = z.infer<typeof SubIssueNode>;

export const BodyNode = z.object({ body: MaybeText, userContentEdits: pageOf(EditNode).nullable() });

export const LinkedNode = BodyNode.extend({
  title: Text,
  closed: z.boolean(),
  /** Only a pull request has it. */
  merged: z.boolean().optional(),
  author: ActorNode,
  viewerDidAuthor: z.boolean(),
  createdAt: Text,
  updatedAt: Text,
  comments: listOf(CommentNode).and(z.object({ totalCount: z.number() })),
  timelineItems: listOf(EventNode),
});

/** A value that is not a single-select one comes as `{}`. */
const FieldValue = z.object({ name: MaybeText.optional(), field: Named.partial().optional() });

export const IssueNode = OutlineNode.extend({
  ...ReactableNode.shape,
  ...BodyNode.shape,
  url: Text,
  author: ActorNode,
  createdAt: Text,
  updatedAt: Text,
  assignees: listOf(z.object({ login: Text })),
  comments: pageOf(CommentNode),
  timelineItems: listOf(EventNode),
  parent: z.object({ number: z.number(), repository: InRepository }).nullish(),
  subIssues: pageOf(SubIssueNode).nullish(),
  projectItems: listOf(
    z.object({ project: z.object({ number: z.number() }), fieldValues: listOf(FieldValue) }),
  ).nullish(),
});
export type IssueNode = z.infer<typeof IssueNode>;

export const SuiteNode = z.object({
  id: Text,
  status: Text,
  conclusion: MaybeText,
  createdAt: Text,
  app: z.object({ slug: Text }).nullable(),
  workflowRun: z.object({ databaseId: z.number().nullable(), event: Text, workflow: Named }).nullable(),
});
export type SuiteNode = z.infer<typeof SuiteNode>;

const CheckRunNode = z.object({
  __typename: z.literal("CheckRun"),
  id: Text,
  databaseId: z.number().nullable(),
  name: Text,
  status: Text,
  conclusion: MaybeText,
  startedAt: MaybeText,
  completedAt: MaybeText,
  detailsUrl: MaybeText,
  title: MaybeText,
  summary: MaybeText,
  checkSuite: SuiteNode.pick({
    id: true,
    status: true,
    conclusion: true,
    app: true,
    workflowRun: true,
  }).extend({
    branch: Named.nullable(),
  }),
});
export type CheckRunNode = z.infer<typeof CheckRunNode>;

const StatusNode = z.object({
  __typename: z.literal("StatusContext"),
  id: Text,
  context: Text,
  state: Text,
  createdAt: Text,
  targetUrl: MaybeText,
  description: MaybeText,
});
export type StatusNode = z.infer<typeof StatusNode>;

export const CheckNode = z.discriminatedUnion("__typename", [CheckRunNode, StatusNode]);
export type CheckNode = z.infer<typeof CheckNode>;

export const RollupNode = z.object({ id: Text, contexts: pageOf(CheckNode) }).nullable();
export type RollupNode = z.infer<typeof RollupNode>;

const HeadNode = z.object({
  id: Text,
  oid: Text,
  statusCheckRollup: RollupNode,
  checkSuites: pageOf(SuiteNode).nullable(),
});
export type HeadNode = z.infer<typeof HeadNode>;

export const CheckNameNode = z.discriminatedUnion("__typename", [
  CheckRunNode.pick({ __typename: true, name: true, conclusion: true, startedAt: true }),
  StatusNode.pick({ __typename: true, context: true, createdAt: true }),
]);
export type CheckNameNode = z.infer<typeof CheckNameNode>;

const CheckedCommitNode = z.object({
  oid: Text,
  statusCheckRollup: z.object({ id: Text, contexts: pageOf(CheckNameNode) }).nullable(),
});
export type CheckedCommitNode = z.infer<typeof CheckedCommitNode>;

export const ReviewNode = z.object({
  id: Text,
  author: ActorNode,
  state: z.enum(["PENDING", "COMMENTED", "APPROVED", "CHANGES_REQUESTED", "DISMISSED"]),
  body: Text,
  commit: GitObject.nullable(),
  submittedAt: MaybeText,
});
export type ReviewNode = z.infer<typeof ReviewNode>;

export const ThreadNode = z.object({
  id: Text,
  path: Text,
  line: z.number().nullable(),
  startLine: z.number().nullable(),
  opening: listOf(z.object({ diffHunk: Text })),
  isResolved: z.boolean(),
  comments: pageOf(CommentNode),
});
export type ThreadNode = z.infer<typeof ThreadNode>;

const PullOutline = z.object({
  number: z.number(),
  state: z.enum(["OPEN", "CLOSED", "MERGED"]),
  isDraft: z.boolean(),
  isCrossRepository: z.boolean(),
  headRefName: Text,
  mergeCommit: GitObject.nullable(),
});

export const PullNode = PullOutline.extend({
  id: Text,
  url: Text,
  title: Text,
  body: MaybeText,
  updatedAt: Text,
  baseRefName: Text,
  baseRefOid: Text,
  headRefOid: Text,
  mergeStateStatus: Text,
  reviewDecision: z.enum(["APPROVED", "CHANGES_REQUESTED", "REVIEW_REQUIRED"]).nullable(),
  isInMergeQueue: z.boolean(),
  reviewRequests: listOf(
    z.object({
      asCodeOwner: z.boolean(),
      requestedReviewer: Actor.extend({ combinedSlug: Text.optional() }).nullable(),
    }),
  ).nullable(),
  commits: listOf(z.object({ commit: HeadNode })),
  latestCommits: listOf(z.object({ commit: CheckedCommitNode })),
  dated: listOf(z.object({ commit: z.object({ committedDate: Text, parents: listOf(GitObject) }) })),
  labels: pageOf(Named).nullable(),
  reviews: pageOf(ReviewNode).nullable(),
  reviewThreads: pageOf(ThreadNode),
  comments: pageOf(CommentNode),
  timelineItems: listOf(EventNode),
});
export type PullNode = z.infer<typeof PullNode>;

export const OpeningNode = z.object({
  author: ActorNode,
  createdAt: Text,
  isCrossRepository: z.boolean(),
  headRefName: Text,
});

export const RecentPullNode = PullOutline.extend({
  mergedAt: MaybeText,
  files: listOf(z.object({ path: Text })).nullable(),
  commits: listOf(z.object({ commit: CheckedCommitNode })),
});
export type RecentPullNode = z.infer<typeof RecentPullNode>;

export const CommitNode = z.object({ oid: Text, tree: GitObject, parents: listOf(GitObject) });
export type CommitNode = z.infer<typeof CommitNode>;

export const DiscussionCommentNode = CommentNode.extend({ replies: pageOf(CommentNode) });
export type DiscussionCommentNode = z.infer<typeof DiscussionCommentNode>;

export const DiscussionNode = CommentNode.extend({
  number: z.number(),
  url: Text,
  title: Text,
  closed: z.boolean(),
  updatedAt: Text,
  comments: pageOf(DiscussionCommentNode),
});
export type DiscussionNode = z.infer<typeof DiscussionNode>;

const ProtectionNode = z.object({
  requiredApprovingReviewCount: z.number().nullable(),
  requiredStatusCheckContexts: z.array(MaybeText).nullable(),
  requiresConversationResolution: z.boolean(),
  requiresLinearHistory: z.boolean(),
  requiresSignatures: z.boolean().optional(),
  requiresCommitSignatures: z.boolean().optional(),
  requiresStrictStatusChecks: z.boolean().optional(),
});

/** A file of the folder's name comes as `{}`. */
const FolderNode = z
  .object({ entries: z.array(Named.extend({ mode: z.number().optional() })).nullish() })
  .nullable();
export type FolderNode = z.infer<typeof FolderNode>;

const PolicyNode = z.discriminatedUnion("__typename", [
  z.object({
    __typename: z.literal("Blob"),
    oid: Text,
    byteSize: z.number(),
    isBinary: z.boolean().nullable(),
    isTruncated: z.boolean(),
    text: MaybeText,
  }),
  z.object({ __typename: z.enum(["Tree", "Commit"]) }),
]);

export const BaseNode = Named.extend({
  refUpdateRule: ProtectionNode.nullable(),
  branchProtectionRule: ProtectionNode.nullable(),
  target: z.object({
    oid: Text,
    tree: FolderNode,
    history: listOf(z.object({ oid: Text, messageHeadline: Text, messageBody: Text })),
    statusCheckRollup: RollupNode,
  }),
});
export type BaseNode = z.infer<typeof BaseNode>;

export const MergingNode = z.object({
  squashMergeAllowed: z.boolean(),
  mergeCommitAllowed: z.boolean(),
  rebaseMergeAllowed: z.boolean(),
  mergeQueue: z.object({ id: Text }).nullable(),
});
export type MergingNode = z.infer<typeof MergingNode>;

export const RepositoryNode = InRepository.extend({
  ...MergingNode.shape,
  squashMergeCommitMessage: Text,
  mergeCommitMessage: Text,
  webCommitSignoffRequired: z.boolean(),
  pullRequestTemplates: z.array(z.object({ body: MaybeText })).nullable(),
  policy: PolicyNode.nullable(),
  workflows: FolderNode,
  giteaWorkflows: FolderNode,
  forgejoWorkflows: FolderNode,
  defaultBranchRef: BaseNode.nullable(),
});
export type RepositoryNode = z.infer<typeof RepositoryNode>;
