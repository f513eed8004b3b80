import { associationOf } from "../accounts/users";
import { issueKey, issuesAt, labelsOf } from "../issues/lookup";
import { REACTIONS } from "../issues/posts";
import { repoOf } from "../repos/lookup";
import { nodeId } from "../state/node-id";
import type { Issue, IssueEvent, Label, Post, Reaction, Repo } from "../state/records";
import type { Scope } from "../state/scope";
import { apiUrlOf, pageUrlOf } from "./repo";
import { links, userView } from "./user";

export function issuePageUrl(scope: Scope, issue: Issue): string {
  return `${pageUrlOf(scope, repoOf(scope, issue))}/${issue.pull ? "pull" : "issues"}/${issue.number}`;
}

export function issueApiUrl(scope: Scope, issue: Issue): string {
  return `${apiUrlOf(scope, repoOf(scope, issue))}/issues/${issue.number}`;
}

export function issueNodeId(issue: Issue): string {
  return nodeId(issue.pull ? "PR" : "I", issueKey(issue));
}

export function labelView(scope: Scope, repo: Repo, label: Label): object {
  return {
    ...label,
    node_id: nodeId("LA", repo.id, label.id),
    url: `${apiUrlOf(scope, repo)}/labels/${encodeURIComponent(label.name)}`,
    default: false,
    archived_at: null,
    archived_by: null,
  };
}

export function postView(scope: Scope, repo: Repo, post: Post, url: string): object {
  const counts = Object.keys(REACTIONS).map((content) => [
    content,
    post.reactions.filter((reaction) => reaction.content === content).length,
  ]);
  return {
    id: post.id,
    url,
    body: post.body,
    user: userView(scope, post.author),
    author_association: associationOf(scope, repo, post.author),
    created_at: post.createdAt,
    updated_at: post.updatedAt,
    reactions: { url: `${url}/reactions`, total_count: post.reactions.length, ...Object.fromEntries(counts) },
  };
}

/** What an issue and a pull request have in common. */
export function conversationView(scope: Scope, issue: Issue): object {
  const repo = repoOf(scope, issue);
  const assignees = issue.assignees.map((login) => userView(scope, login));
  return Object.assign(postView(scope, repo, issue, issueApiUrl(scope, issue)), {
    node_id: issueNodeId(issue),
    number: issue.number,
    title: issue.title,
    body: issue.body || null,
    state: issue.state,
    closed_at: issue.closedAt,
    locked: false,
    active_lock_reason: null,
    milestone: null,
    assignee: assignees[0] ?? null,
    assignees,
    labels: labelsOf(scope, issue).map((label) => labelView(scope, repo, label)),
    html_url: issuePageUrl(scope, issue),
    comments_url: `${issueApiUrl(scope, issue)}/comments`,
  });
}

export function issueView(scope: Scope, issue: Issue): object {
  const repoUrl = apiUrlOf(scope, repoOf(scope, issue));
  const page = issuePageUrl(scope, issue);
  const [parent] = issuesAt(scope, issue.parent ? [issue.parent] : []);
  const total = issue.subIssues.length;
  const completed = issuesAt(scope, issue.subIssues).filter((child) => child.state === "closed").length;
  return Object.assign(conversationView(scope, issue), {
    state_reason: issue.stateReason,
    comments: issue.comments.length,
    repository_url: repoUrl,
    performed_via_github_app: null,
    ...links(issueApiUrl(scope, issue), { events: "events", timeline: "timeline", labels: "labels{/name}" }),
    ...(parent && { parent_issue_url: issueApiUrl(scope, parent) }),
    ...(issue.pull
      ? {
          draft: issue.pull.draft,
          pull_request: {
            url: `${repoUrl}/pulls/${issue.number}`,
            html_url: page,
            diff_url: `${page}.diff`,
            patch_url: `${page}.patch`,
            merged_at: issue.pull.merged?.at ?? null,
          },
        }
      : {
          sub_issues_summary: {
            total,
            completed,
            percent_completed: total && Math.floor((100 * completed) / total),
          },
        }),
  });
}

export function commentView(scope: Scope, issue: Issue, comment: Post): object {
  const repo = repoOf(scope, issue);
  return {
    ...postView(scope, repo, comment, `${apiUrlOf(scope, repo)}/issues/comments/${comment.id}`),
    node_id: nodeId("IC", issueKey(issue), comment.id),
    html_url: `${issuePageUrl(scope, issue)}#issuecomment-${comment.id}`,
    issue_url: issueApiUrl(scope, issue),
    performed_via_github_app: null,
  };
}

export function reactionView(scope: Scope, { id, login, content, createdAt }: Reaction): object {
  return { id, node_id: nodeId("REA", id), user: userView(scope, login), content, created_at: createdAt };
}

export function eventView(scope: Scope, issue: Issue, event: IssueEvent): object {
  const repoUrl = apiUrlOf(scope, repoOf(scope, issue));
  const sha = ("sha" in event && event.sha) || null;
  return {
    id: event.id,
    node_id: nodeId("EV", event.id),
    url: `${repoUrl}/issues/events/${event.id}`,
    event: event.event,
    actor: userView(scope, event.actor),
    created_at: event.at,
    commit_id: sha,
    commit_url: sha && `${repoUrl}/commits/${sha}`,
    performed_via_github_app: null,
    ...eventDetail(scope, event),
  };
}

function eventDetail(scope: Scope, event: IssueEvent): object {
  switch (event.event) {
    case "labeled":
    case "unlabeled":
      return { label: { name: event.label.name, color: event.label.color } };
    case "assigned":
    case "unassigned":
      return { assignee: userView(scope, event.login), assigner: userView(scope, event.actor) };
    case "review_requested":
    case "review_request_removed":
      return {
        requested_reviewer: userView(scope, event.login),
        review_requester: userView(scope, event.actor),
      };
    case "renamed":
      return { rename: { from: event.from, to: event.to } };
    case "closed":
      return { state_reason: event.stateReason };
    default:
      return {};
  }
}
