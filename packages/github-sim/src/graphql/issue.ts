import { blockedIssues, isPull, issueKey, issuesAt, labelsOf } from "../issues/lookup";
import { parentOf } from "../issues/relations";
import { nodeId } from "../state/node-id";
import type { Issue, Label, Post } from "../state/records";
import type { Scope } from "../state/scope";
import { issueNodeId, issuePageUrl } from "../views/issue";
import { accountNode } from "./account";
import { listField, upper, type GraphNode } from "./connection";
import { postFields } from "./post";
import { projectItemsField } from "./project";
import { pullNode } from "./pull";
import { timelineField } from "./timeline";

export function issueNode(scope: Scope, issue: Issue): GraphNode {
  if (isPull(issue)) return pullNode(scope, issue);
  const issues = (list: () => Issue[]) => listField(list, (other) => issueNode(scope, other));
  return Object.assign(conversationFields(scope, issue), {
    __typename: "Issue",
    state: upper(issue.state),
    stateReason: upper(issue.stateReason),
    parent: () => {
      const parent = parentOf(scope, issue);
      return parent && issueNode(scope, parent);
    },
    subIssues: issues(() => issuesAt(scope, issue.subIssues)),
    blockedBy: issues(() => issuesAt(scope, issue.blockedBy)),
    blocking: issues(() => blockedIssues(scope, issue)),
  });
}

/** What an issue and a pull request have in common. */
export function conversationFields(scope: Scope, issue: Issue): GraphNode {
  return Object.assign(postFields(scope, issue, issue), {
    id: issueNodeId(issue),
    number: issue.number,
    title: issue.title,
    url: () => issuePageUrl(scope, issue),
    closed: issue.state === "closed",
    closedAt: issue.closedAt,
    locked: false,
    labels: listField(
      () => labelsOf(scope, issue),
      (label) => labelNode(issue.repoId, label),
    ),
    assignees: listField(
      () => issue.assignees,
      (login) => accountNode(scope, login),
    ),
    comments: listField(
      () => issue.comments,
      (comment) => commentNode(scope, issue, comment),
    ),
    timelineItems: timelineField(scope, issue),
    projectItems: projectItemsField(scope, issue),
  });
}

export function commentNode(scope: Scope, issue: Issue, comment: Post): GraphNode {
  return Object.assign(postFields(scope, issue, comment), {
    __typename: "IssueComment",
    id: nodeId("IC", issueKey(issue), comment.id),
    url: () => `${issuePageUrl(scope, issue)}#issuecomment-${comment.id}`,
  });
}

export function labelNode(repoId: number, label: Label): GraphNode {
  return { ...label, __typename: "Label", id: nodeId("LA", repoId, label.id) };
}
