import { issueKey } from "../issues/lookup";
import { nodeId } from "../state/node-id";
import type { Issue, Post } from "../state/records";
import { issuePageUrl } from "../views/issue";
import type { GraphNode } from "./connection";
import type { GraphScope } from "./graph-scope";
import { postFields } from "./post";

export function commentNode(scope: GraphScope, issue: Issue, comment: Post): GraphNode {
  return Object.assign(postFields(scope, issue, comment), {
    __typename: "IssueComment",
    id: nodeId("IC", issueKey(issue), comment.id),
    url: () => `${issuePageUrl(scope, issue)}#issuecomment-${comment.id}`,
  });
}
