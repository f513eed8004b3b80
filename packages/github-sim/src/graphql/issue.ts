import { blockedIssues, isPull, issuesAt } from "../issues/lookup";
import { parentOf } from "../issues/relations";
import type { Issue } from "../state/records";
import { listField, upper, type GraphNode } from "./connection";
import { conversationFields } from "./conversation";
import type { GraphScope } from "./graph-scope";
import { pullNode } from "./pull";

export function issueNode(scope: GraphScope, issue: Issue): GraphNode {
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
