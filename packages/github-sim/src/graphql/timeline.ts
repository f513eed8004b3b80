import { findIssue } from "../issues/lookup";
import { repoOf } from "../repos/lookup";
import { nodeId } from "../state/node-id";
import type { Issue, IssueEvent, Post } from "../state/records";
import { accountNode } from "./account";
import { commentNode } from "./comment";
import { commitNode } from "./commit";
import { connection, upper, type GraphNode, type Page } from "./connection";
import type { GraphScope } from "./graph-scope";
import { labelNode } from "./label";

interface TimelineFilter extends Page {
  itemTypes?: string[];
  since?: string;
}

export function timelineField(scope: GraphScope, issue: Issue): (filter: TimelineFilter) => GraphNode {
  return ({ itemTypes, since, ...page }) => {
    const items = [...issue.events, ...issue.comments]
      .filter((item) => !itemTypes || itemTypes.includes(itemType(item)))
      .filter((item) => !since || Date.parse("event" in item ? item.at : item.createdAt) >= Date.parse(since))
      .sort((a, b) => a.id - b.id);
    return connection(items, page, (item) =>
      "event" in item ? eventNode(scope, issue, item) : commentNode(scope, issue, item),
    );
  };
}

function itemType(item: IssueEvent | Post): string {
  if (!("event" in item)) return "ISSUE_COMMENT";
  return `${item.event === "renamed" ? "RENAMED_TITLE" : item.event.toUpperCase()}_EVENT`;
}

function eventNode(scope: GraphScope, issue: Issue, event: IssueEvent): GraphNode {
  return {
    __typename: itemType(event)
      .toLowerCase()
      .replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase()),
    id: nodeId("EV", event.id),
    createdAt: event.at,
    actor: () => accountNode(scope, event.actor),
    ...eventFields(scope, issue, event),
  };
}

function eventFields(scope: GraphScope, issue: Issue, event: IssueEvent): GraphNode {
  const repo = repoOf(scope, issue);
  const commit = (sha: string) => () => commitNode(scope, repo, sha);
  switch (event.event) {
    case "labeled":
    case "unlabeled":
      return { label: labelNode(repo.id, event.label) };
    case "assigned":
    case "unassigned":
      return { assignee: accountNode(scope, event.login) };
    case "review_requested":
    case "review_request_removed":
      return { requestedReviewer: accountNode(scope, event.login) };
    case "renamed":
      return { previousTitle: event.from, currentTitle: event.to };
    case "closed": {
      const pull = findIssue(scope, repo, event.closedByPull ?? 0);
      return {
        stateReason: upper(event.stateReason),
        closer: pull ? () => scope.parents.issue(scope, pull) : event.sha && commit(event.sha),
      };
    }
    case "merged":
      return { commit: commit(event.sha), mergeRefName: issue.pull?.base };
    case "head_ref_force_pushed":
      return { beforeCommit: commit(event.before), afterCommit: commit(event.sha) };
    case "removed_from_merge_queue":
      return { reason: event.reason, beforeCommit: commit(event.sha) };
    case "head_ref_deleted":
      return { headRefName: issue.pull?.head };
    default:
      return {};
  }
}
