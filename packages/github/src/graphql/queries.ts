import * as select from "./selections";
import { PAGE_INFO, type Connection, type Lacking } from "./selections";

function inRepository(name: string, variables: string, fields: string): string {
  return `query ${name}($owner: String!, $name: String!${variables && `, ${variables}`}) {
    viewer { login }
    repository(owner: $owner, name: $name) { ${fields} }
  }`;
}

const NEWEST_FIRST = "orderBy: { field: CREATED_AT, direction: DESC }";

const branchNames = (page: string): string =>
  `refs(refPrefix: "refs/heads/", query: $suffix, ${page}) { ${PAGE_INFO} nodes { name } }`;

/** With whether an open pull request has the branch as its base. */
const BRANCH = `ref(qualifiedName: $ref) { ${select.BRANCH} }
  targeting: pullRequests(baseRefName: $branch, states: [OPEN], first: 1) { nodes { number } }`;

const branchPulls = (lacking: Lacking, page: string): string =>
  `pullRequests(headRefName: $branch, ${NEWEST_FIRST}, ${page}) {
    ${PAGE_INFO} nodes { ${select.pull(lacking)} }
  }`;

export function viewer(): string {
  return inRepository("Viewer", "", "id");
}

export function issueWithBranch(lacking: Lacking, projects: boolean): string {
  return inRepository(
    "IssueWithBranch",
    "$number: Int!, $branch: String!, $ref: String!",
    `${select.REPOSITORY}
     issue(number: $number) { ${select.issue(lacking, projects)} }
     ${BRANCH}
     ${branchPulls(lacking, "first: 3")}`,
  );
}

export function branch(lacking: Lacking): string {
  return inRepository(
    "Branch",
    "$branch: String!, $ref: String!",
    `${select.REPOSITORY} ${BRANCH} ${branchPulls(lacking, "first: 3")}`,
  );
}

export function opening(): string {
  return inRepository("Opening", "$number: Int!", `pullRequest(number: $number) { ${select.OPENING} }`);
}

export function pullWithBranch(lacking: Lacking): string {
  return inRepository(
    "PullWithBranch",
    "$number: Int!, $branch: String!, $ref: String!",
    `${select.REPOSITORY} ${BRANCH} pullRequest(number: $number) { ${select.OPENING} ${select.pull(lacking)} }`,
  );
}

export function base(): string {
  return inRepository(
    "Base",
    "$branch: String!, $ref: String!",
    `${select.MERGE_METHODS} mergeQueue(branch: $branch) { id } ref(qualifiedName: $ref) { ${select.BASE} }`,
  );
}

export function line(): string {
  const commits = `history(first: 50) { nodes { oid parents(first: 1) { nodes { oid } } ${select.ROLLUP} } }`;
  return inRepository(
    "Line",
    "$ref: String!",
    `ref(qualifiedName: $ref) { target { ... on Commit { oid ${commits} } } }`,
  );
}

export function issueWithoutBranch(lacking: Lacking, projects: boolean): string {
  return inRepository(
    "IssueWithoutBranch",
    "$number: Int!, $suffix: String!",
    `${select.REPOSITORY}
     issue(number: $number) { ${select.issue(lacking, projects)} }
     ${branchNames("first: 100")}`,
  );
}

export function moreBranchNames(): string {
  return inRepository(
    "MoreBranchNames",
    "$suffix: String!, $after: String",
    branchNames("first: 100, after: $after"),
  );
}

export function morePulls(lacking: Lacking): string {
  return inRepository(
    "MorePulls",
    "$branch: String!, $after: String",
    branchPulls(lacking, "first: 10, after: $after"),
  );
}

export function nextPage({ on, field, nodes }: Connection): string {
  return `query NextPage($id: ID!, $after: String) {
    node(id: $id) { ... on ${on} { ${field}(first: 100, after: $after) { ${PAGE_INFO} nodes { ${nodes} } } } }
  }`;
}

export function repository(): string {
  return inRepository("Repository", "", select.REPOSITORY);
}

/** Merged ones are asked for apart, since a busy night's open ones would crowd them out. */
export function recentPulls(): string {
  const latest = (states: string): string =>
    `pullRequests(baseRefName: $base, states: [${states}], ${NEWEST_FIRST}, first: 10) { nodes { ${select.RECENT_PULL} } }`;
  return inRepository(
    "RecentPulls",
    "$base: String!",
    `merged: ${latest("MERGED")} unmerged: ${latest("OPEN, CLOSED")}`,
  );
}

export function discussion(): string {
  return inRepository(
    "Discussion",
    "$number: Int!",
    `${select.REPOSITORY} discussion(number: $number) { ${select.DISCUSSION} }`,
  );
}

export function body(): string {
  return inRepository("Body", "$number: Int!", `issue(number: $number) { body ${select.EDITS} }`);
}

export function linked(): string {
  return inRepository(
    "Linked",
    "$number: Int!",
    `issueOrPullRequest(number: $number) {
      ... on Issue { ${select.LINKED} }
      ... on PullRequest { merged ${select.LINKED} }
    }`,
  );
}

export function recentIssues(lacking: Lacking): string {
  return inRepository(
    "RecentIssues",
    "",
    `nameWithOwner issues(first: 50, ${NEWEST_FIRST}) { nodes { ${select.outline(lacking)} } }`,
  );
}

export function blockers(lacking: Lacking, numbers: number[]): string {
  const fields = lacking.has("blockedBy") ? "number" : `number ${select.BLOCKED_BY}`;
  const issues = numbers.map((number) => `n${number}: issue(number: ${number}) { ${fields} }`);
  return inRepository("Blockers", "", `nameWithOwner ${issues.join("\n")}`);
}

const CHECK_STATES = `
  statusCheckRollup {
    state
    contexts(last: 100) { nodes { ... on CheckRun { id status conclusion checkSuite { status } } ... on StatusContext { id state } } }
  }`;

export function watchedPulls(numbers: number[]): string {
  const pulls = numbers.map(
    (number) => `n${number}: pullRequest(number: ${number}) {
      state headRefOid mergeStateStatus reviewDecision isInMergeQueue
      commits(last: 1) { nodes { commit { ${CHECK_STATES} checkSuites(last: 100) { nodes { id status } } } } }
    }`,
  );
  return inRepository(
    "WatchedPulls",
    "",
    `defaultBranchRef { target { ... on Commit { ${CHECK_STATES} } } } ${pulls.join("\n")}`,
  );
}

export function updatedDiscussions(): string {
  return inRepository(
    "UpdatedDiscussions",
    "$after: String",
    `discussions(first: 50, after: $after, orderBy: { field: UPDATED_AT, direction: DESC }) {
      ${PAGE_INFO} nodes { number updatedAt comments { totalCount } }
    }`,
  );
}

export function projectField(): string {
  return inRepository(
    "ProjectField",
    "$project: Int!, $field: String!",
    `owner {
      ... on ProjectV2Owner {
        projectV2(number: $project) {
          id
          field(name: $field) { ... on ProjectV2SingleSelectField { id options { id name } } }
        }
      }
    }`,
  );
}
