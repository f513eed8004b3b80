import { labelsOf } from "../issues/lookup";
import type { Issue } from "../state/records";
import { issueNodeId, issuePageUrl } from "../views/issue";
import { accountNode } from "./account";
import { commentNode } from "./comment";
import { listField, type GraphNode } from "./connection";
import type { GraphScope } from "./graph-scope";
import { labelNode } from "./label";
import { postFields } from "./post";
import { projectItemsField } from "./project";
import { timelineField } from "./timeline";

/** What an issue and a pull request have in common. */
export function conversationFields(scope: GraphScope, issue: Issue): GraphNode {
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
