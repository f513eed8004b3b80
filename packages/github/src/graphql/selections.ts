import type { z } from "zod";
import {
  CheckNameNode,
  CheckNode,
  CommentNode,
  DiscussionCommentNode,
  Named,
  ReviewNode,
  SubIssueNode,
  SuiteNode,
  ThreadNode,
  type EventType,
} from "./nodes";

/** Parts of the schema that a server or a token may lack. A query is built without those it has refused. */
export type Feature = "subIssues" | "blockedBy" | "teams" | "projects";
export type Lacking = ReadonlySet<Feature>;

/** A connection that is read to its end: the first page with its owner, the rest by the owner's node id. */
export interface Connection<Node = unknown> {
  on: string;
  field: string;
  /** GitHub charges for nested connections by page size, so lists that hold lists start small. */
  first: number;
  nodes: string;
  /** What `nodes` selects. */
  shape: z.ZodType<Node>;
}

export const PAGE_INFO = "pageInfo { hasNextPage endCursor }";

export function firstPage({ field, first, nodes }: Connection): string {
  return `${field}(first: ${first}) { ${PAGE_INFO} nodes { ${nodes} } }`;
}

const ACTOR = "{ __typename login }";
const AUTHOR = "{ __typename login ... on User { databaseId } }";
const REACTIONS = "reactionGroups { content viewerHasReacted }";
const COMMENT = `id author ${AUTHOR} body createdAt lastEditedAt ${REACTIONS}`;
const COMMIT = "oid tree { oid } parents(first: 10) { nodes { oid } }";

export const labels: Connection<{ name: string }> = {
  on: "Issue",
  field: "labels",
  first: 100,
  nodes: "name",
  shape: Named,
};
export const pullLabels: Connection<{ name: string }> = { ...labels, on: "PullRequest" };
export const issueComments: Connection<CommentNode> = {
  on: "Issue",
  field: "comments",
  first: 100,
  nodes: COMMENT,
  shape: CommentNode,
};
export const pullComments: Connection<CommentNode> = { ...issueComments, on: "PullRequest" };
export const threadComments: Connection<CommentNode> = {
  ...issueComments,
  on: "PullRequestReviewThread",
  nodes: `${COMMENT} state`,
};
export const replies: Connection<CommentNode> = {
  ...issueComments,
  on: "DiscussionComment",
  field: "replies",
};

export const discussionComments: Connection<DiscussionCommentNode> = {
  shape: DiscussionCommentNode,
  on: "Discussion",
  field: "comments",
  first: 100,
  nodes: `${COMMENT} ${firstPage(replies)}`,
};

export const reviews: Connection<ReviewNode> = {
  shape: ReviewNode,
  on: "PullRequest",
  field: "reviews",
  first: 100,
  nodes: `id author ${ACTOR} state body commit { oid } submittedAt`,
};

export const threads: Connection<ThreadNode> = {
  shape: ThreadNode,
  on: "PullRequest",
  field: "reviewThreads",
  first: 20,
  nodes: `id path line startLine isResolved opening: comments(first: 1) { nodes { diffHunk } } ${firstPage(threadComments)}`,
};

const WORKFLOW_RUN = "workflowRun { databaseId event workflow { name } }";

export const checks: Connection<CheckNode> = {
  shape: CheckNode,
  on: "StatusCheckRollup",
  field: "contexts",
  first: 100,
  nodes: `
    __typename
    ... on CheckRun {
      id databaseId name status conclusion startedAt completedAt detailsUrl title summary
      checkSuite { id status conclusion app { slug } branch { name } ${WORKFLOW_RUN} }
    }
    ... on StatusContext { id context state createdAt targetUrl description }`,
};

export const ROLLUP = `statusCheckRollup { id ${firstPage(checks)} }`;

export const suites: Connection<SuiteNode> = {
  shape: SuiteNode,
  on: "Commit",
  field: "checkSuites",
  first: 100,
  nodes: `id status conclusion createdAt app { slug } ${WORKFLOW_RUN}`,
};

/** Enough to tell which checks a commit got. */
export const checkNames: Connection<CheckNameNode> = {
  ...checks,
  shape: CheckNameNode,
  nodes: `
    __typename
    ... on CheckRun { name conclusion startedAt }
    ... on StatusContext { context createdAt }`,
};

const CHECKED_COMMIT = `commit { oid statusCheckRollup { id ${firstPage(checkNames)} } }`;

export const RECENT_PULL = `
  number state isDraft isCrossRepository headRefName mergedAt mergeCommit { oid }
  files(first: 100) { nodes { path } }
  commits(last: 1) { nodes { ${CHECKED_COMMIT} } }`;

/** GitHub allows 50 blockers, so one page holds them all. */
export const BLOCKED_BY = "blockedBy(first: 100) { nodes { number state repository { nameWithOwner } } }";

export function outline(lacking: Lacking): string {
  return `
    id fullDatabaseId number title body state stateReason viewerDidAuthor
    ${firstPage(labels)}
    ${lacking.has("blockedBy") ? "" : BLOCKED_BY}`;
}

export function subIssues(lacking: Lacking): Connection<SubIssueNode> {
  return {
    shape: SubIssueNode,
    on: "Issue",
    field: "subIssues",
    first: 20,
    nodes: `${outline(lacking)} repository { nameWithOwner }`,
  };
}

/** GitHub lists edits newest first. */
export const EDITS = `
  userContentEdits(first: 30) { ${PAGE_INFO} nodes { editor ${ACTOR} editedAt deletedAt diff } }`;

const ASSIGNEE = "assignee { __typename ... on User { login } ... on Bot { login } }";
const ISSUE_EVENTS = {
  LabeledEvent: "label { name }",
  UnlabeledEvent: "label { name }",
  AssignedEvent: ASSIGNEE,
  UnassignedEvent: ASSIGNEE,
  ClosedEvent: "",
  ReopenedEvent: "",
  RenamedTitleEvent: "previousTitle",
};
const PULL_EVENTS: Record<EventType, string> = {
  ...ISSUE_EVENTS,
  ReadyForReviewEvent: "",
  ConvertToDraftEvent: "",
  RemovedFromMergeQueueEvent: "reason",
  HeadRefDeletedEvent: "",
};

function timeline(events: Record<string, string>): string {
  const itemTypes = Object.keys(events).map((type) => type.replace(/\B[A-Z]/g, "_$&").toUpperCase());
  const fields = Object.entries(events).map(
    ([type, own]) => `... on ${type} { id createdAt actor ${ACTOR} ${own} }`,
  );
  return `timelineItems(last: 100, itemTypes: [${itemTypes.join(", ")}]) {
    nodes { __typename ${fields.join("\n")} }
  }`;
}

const PROJECT_ITEMS = `
  projectItems(first: 20) {
    nodes {
      project { number }
      fieldValues(first: 100) {
        nodes {
          ... on ProjectV2ItemFieldSingleSelectValue { name field { ... on ProjectV2SingleSelectField { name } } }
        }
      }
    }
  }`;

export function issue(lacking: Lacking, projects: boolean): string {
  const family = `parent { number repository { nameWithOwner } } ${firstPage(subIssues(lacking))}`;
  return `
    ${outline(lacking)}
    url author ${ACTOR} createdAt updatedAt ${REACTIONS}
    assignees(first: 100) { nodes { login } }
    ${firstPage(issueComments)}
    ${timeline(ISSUE_EVENTS)}
    ${EDITS}
    ${lacking.has("subIssues") ? "" : family}
    ${projects && !lacking.has("projects") ? PROJECT_ITEMS : ""}`;
}

export function pull(lacking: Lacking): string {
  const team = lacking.has("teams") ? "" : "... on Team { combinedSlug }";
  return `
    id number url title body state isDraft isCrossRepository updatedAt baseRefName baseRefOid headRefName headRefOid
    mergeCommit { oid } mergeStateStatus reviewDecision isInMergeQueue
    reviewRequests(first: 100) {
      nodes { asCodeOwner requestedReviewer { __typename ... on User { login } ... on Bot { login } ${team} } }
    }
    commits(last: 1) { nodes { commit { id oid ${ROLLUP} ${firstPage(suites)} } } }
    latestCommits: commits(last: 10) { nodes { ${CHECKED_COMMIT} } }
    dated: commits(last: 10) { nodes { commit { committedDate parents(first: 2) { nodes { oid } } } } }
    ${firstPage(pullLabels)}
    ${firstPage(reviews)}
    ${firstPage(threads)}
    ${firstPage(pullComments)}
    ${timeline(PULL_EVENTS)}`;
}

/** What an issue and a pull request have alike. */
export const LINKED = `
  title body closed author ${ACTOR} viewerDidAuthor createdAt updatedAt
  comments(last: 50) { totalCount nodes { ${COMMENT} } }
  ${timeline({ RenamedTitleEvent: ISSUE_EVENTS.RenamedTitleEvent })}
  ${EDITS}`;

export const OPENING = `author ${ACTOR} createdAt isCrossRepository headRefName`;

export const BRANCH = `target { ... on Commit { ${COMMIT} history(first: 10) { nodes { ${COMMIT} } } } }`;

export const DISCUSSION = `
  number url title closed updatedAt ${COMMENT}
  ${firstPage(discussionComments)}`;

const PROTECTION = `
  requiredApprovingReviewCount requiredStatusCheckContexts requiresConversationResolution requiresLinearHistory`;

/** The folders that are listed, besides the root, to see whether the repository has CI, by their names in the query. */
const CI_FOLDERS = {
  workflows: ".github/workflows",
  giteaWorkflows: ".gitea/workflows",
  forgejoWorkflows: ".forgejo/workflows",
};

export const MERGE_METHODS = "squashMergeAllowed mergeCommitAllowed rebaseMergeAllowed";

/** Classic protection: only an admin may read `branchProtectionRule`, and `refUpdateRule` binds the viewer. */
export const BASE = `
  name
  refUpdateRule { ${PROTECTION} requiresSignatures }
  branchProtectionRule { ${PROTECTION} requiresCommitSignatures requiresStrictStatusChecks }
  target { ... on Commit { oid tree { entries { name mode } } history(first: 20) { nodes { oid messageHeadline messageBody } } ${ROLLUP} } }`;

export const REPOSITORY = `
  id nameWithOwner ${MERGE_METHODS}
  squashMergeCommitMessage mergeCommitMessage webCommitSignoffRequired
  mergeQueue { id }
  pullRequestTemplates { body }
  policy: object(expression: "HEAD:.checkweigh.yml") {
    __typename ... on Blob { oid byteSize isBinary isTruncated text }
  }
  ${Object.entries(CI_FOLDERS)
    .map(
      ([alias, folder]) =>
        `${alias}: object(expression: "HEAD:${folder}") { ... on Tree { entries { name } } }`,
    )
    .join("\n")}
  defaultBranchRef { ${BASE} }`;
