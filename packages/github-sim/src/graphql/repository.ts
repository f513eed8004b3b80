import { isApp, roleOf } from "../accounts/users";
import { CATEGORIES } from "../discussions/threads";
import { findLabel } from "../issues/labels";
import { findIssue, isPull, issueKey, issuesOf } from "../issues/lookup";
import { queueOf } from "../pulls/queue";
import { branchSha, findRef, fullName, listRefs, rulesFor } from "../repos/lookup";
import { sortIssues } from "../rest/listing";
import { nodeId } from "../state/node-id";
import type { Issue, Repo } from "../state/records";
import { found } from "../state/refusal";
import { pageUrlOf } from "../views/repo";
import { accountNode } from "./account";
import { objectNode } from "./commit";
import { connection, listField, upper, type GraphNode, type Order, type Page } from "./connection";
import { categoryNode, discussionNode, discussionsField } from "./discussion";
import type { GraphScope } from "./graph-scope";
import { issueNode } from "./issue";
import { labelNode } from "./label";
import { pullState, queueEntryNode } from "./pull";
import { refNode } from "./ref";

interface IssueFilter {
  states?: string[];
  labels?: string[];
  since?: string;
  createdBy?: string;
  headRefName?: string;
  baseRefName?: string;
}
type IssueArguments = Page & Order & IssueFilter & { filterBy?: IssueFilter };

const SORTS: Record<string, string> = { CREATED_AT: "created", UPDATED_AT: "updated", COMMENTS: "comments" };

export function repositoryNode(scope: GraphScope, repo: Repo): GraphNode {
  const numbered =
    (what: string, accepts: (issue: Issue) => boolean) =>
    ({ number }: { number: number }) => {
      const issue = findIssue(scope, repo, number);
      return issueNode(
        scope,
        found(
          issue && accepts(issue) ? issue : null,
          `Could not resolve to ${what} with the number of ${number}.`,
        ),
      );
    };
  const listed = (wantsPulls: boolean) => (args: IssueArguments) => {
    const issues = issuesOf(scope, repo).filter(
      (issue) => isPull(issue) === wantsPulls && matches(repo, issue, { ...args, ...args.filterBy }),
    );
    const { field = "CREATED_AT", direction = "ASC" } = args.orderBy ?? {};
    return connection(sortIssues(issues, SORTS[field], direction.toLowerCase()), args, (issue) =>
      issueNode(scope, issue),
    );
  };
  return {
    __typename: "Repository",
    id: nodeId("R", repo.id),
    databaseId: repo.id,
    name: repo.name,
    nameWithOwner: fullName(repo),
    description: repo.description,
    url: () => pageUrlOf(scope, repo),
    owner: () => accountNode(scope, repo.owner),
    isPrivate: false,
    isArchived: false,
    isEmpty: false,
    isFork: repo.forkOf !== undefined,
    hasIssuesEnabled: true,
    hasDiscussionsEnabled: true,
    viewerPermission: () =>
      isApp(scope) ? null : upper(roleOf(scope, repo, scope.actor).replace("none", "read")),
    mergeCommitAllowed: repo.mergeMethods.includes("merge"),
    squashMergeCommitMessage: "COMMIT_MESSAGES",
    mergeCommitMessage: "PR_TITLE",
    webCommitSignoffRequired: false,
    squashMergeAllowed: repo.mergeMethods.includes("squash"),
    rebaseMergeAllowed: repo.mergeMethods.includes("rebase"),
    deleteBranchOnMerge: repo.deleteBranchOnMerge,
    defaultBranchRef: () => refNode(scope, repo, `refs/heads/${repo.defaultBranch}`),
    ref: ({ qualifiedName }: { qualifiedName: string }) =>
      refNode(scope, repo, findRef(scope, repo, qualifiedName)?.name ?? ""),
    refs: ({ refPrefix, query = "", ...page }: Page & { refPrefix: string; query?: string }) => {
      const refs = listRefs(scope, repo.id, refPrefix).filter(({ name }) =>
        name.slice(refPrefix.length).toLowerCase().includes(query.toLowerCase()),
      );
      return connection(refs, page, ({ name }) => found(refNode(scope, repo, name, refPrefix)));
    },
    object: ({ expression, oid }: { expression?: string; oid?: string }) =>
      objectNode(scope, repo, expression ?? oid ?? ""),
    pullRequestTemplates: () => pullTemplates(scope, repo),
    mergeQueue: ({ branch = repo.defaultBranch }: { branch?: string }) =>
      rulesFor(repo, branch)?.mergeQueue
        ? {
            id: nodeId("MQ", repo.id),
            entries: listField(
              () => queueOf(scope, repo),
              ({ issue, entry }) => queueEntryNode(scope, issue, entry),
            ),
          }
        : null,
    labels: listField(
      () => repo.labels,
      (label) => labelNode(repo.id, label),
    ),
    label: ({ name }: { name: string }) => {
      const label = findLabel(repo, name);
      return label && labelNode(repo.id, label);
    },
    issue: numbered("an Issue", (issue) => !isPull(issue)),
    pullRequest: numbered("a PullRequest", isPull),
    issueOrPullRequest: numbered("an issue or pull request", () => true),
    issues: listed(false),
    pullRequests: listed(true),
    discussion: ({ number }: { number: number }) =>
      discussionNode(
        scope,
        found(
          scope.db.discussions.get(issueKey({ repoId: repo.id, number })),
          `Could not resolve to a Discussion with the number of ${number}.`,
        ),
      ),
    discussions: discussionsField(scope, repo),
    discussionCategories: listField(
      () => CATEGORIES,
      (name) => categoryNode(repo.id, name),
    ),
  };
}

/** Unlike REST, `labels` matches an issue that has any one of them. */
function matches(
  repo: Repo,
  issue: Issue,
  { states, labels, since, createdBy, headRefName, baseRefName }: IssueFilter,
): boolean {
  return (
    (!headRefName || issue.pull?.head === headRefName) &&
    (!baseRefName || issue.pull?.base === baseRefName) &&
    (!states || states.includes(isPull(issue) ? pullState(issue) : issue.state.toUpperCase())) &&
    (!labels || labels.some((name) => issue.labelIds.includes(findLabel(repo, name)?.id ?? 0))) &&
    (!since || Date.parse(issue.updatedAt) >= Date.parse(since)) &&
    (!createdBy || issue.author === createdBy)
  );
}

function pullTemplates(scope: GraphScope, repo: Repo): GraphNode[] {
  const store = scope.git(repo.id);
  const head = found(branchSha(scope, repo.id, repo.defaultBranch));
  return [".github", "", "docs"].flatMap((path) => {
    const folder = store.entry(head, path);
    const files =
      folder?.type === "tree"
        ? store
            .tree(folder.sha)
            .filter(({ name, type }) => type === "blob" && /^pull_request_template(\.md|\.txt)?$/i.test(name))
        : [];
    return files.map(({ name, sha }) => ({ filename: name, body: store.content(sha).toString() }));
  });
}
