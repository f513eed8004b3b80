import { issueOfBranch } from "@checkweigh/domain";
import type { Change, RepoChanges } from "@checkweigh/engine";
import type { Issue, Payload } from "./payload";
import { pullChange } from "./pull-change";

export function changesOf(event: string, payload: Payload): RepoChanges[] {
  if (event === "installation" || event === "installation_repositories") return accessChanges(payload);
  const repo = payload.repository?.full_name;
  if (!repo) return [];
  if (event === "sub_issues" || event === "issue_dependencies") return linkChanges(repo, payload);
  const changes = changesIn(event, payload);
  if (changes.length === 0) return [];
  const previousName = event === "repository" ? nameBefore(repo, payload) : repo;
  return [previousName === repo ? { repo, changes } : { repo, previousName, changes }];
}

function changesIn(event: string, payload: Payload): Change[] {
  const { action, issue, discussion, comment, pull_request } = payload;
  const branch = (name: string): Change => ({
    kind: "branch",
    name,
    isDefault: name === payload.repository?.default_branch,
  });

  switch (event) {
    case "issues":
      return issue ? [issueChange(issue)] : [];
    case "issue_comment":
      if (!issue) return [];
      if (action !== "created") return [issueChange(issue)];
      return [
        issueChange(issue),
        { kind: "comment", on: "issue", number: issue.number, body: comment?.body ?? "" },
      ];
    case "pull_request":
    case "pull_request_review":
    case "pull_request_review_comment":
    case "pull_request_review_thread":
      return pull_request ? [pullChange(pull_request)] : [];
    case "discussion":
    case "discussion_comment":
      if (!discussion || action !== "created") return [];
      return [
        {
          kind: "comment",
          on: "discussion",
          number: discussion.number,
          body: (comment ?? discussion).body ?? "",
        },
      ];
    case "push":
      return payload.ref?.startsWith("refs/heads/") ? [branch(payload.ref.slice("refs/heads/".length))] : [];
    case "status":
      return payload.state === "pending" ? [] : (payload.branches ?? []).map(({ name }) => branch(name));
    case "check_run":
    case "check_suite":
    case "workflow_run": {
      if (action !== "completed") return [];
      const checked = payload[event];
      const name = checked?.head_branch ?? payload.check_run?.check_suite?.head_branch;
      if (name && (issueOfBranch(name) || /^(train|revert)\//.test(name))) return [branch(name)];
      // The name of anyone else's branch does not tell which item it is for.
      const pulls = (checked?.pull_requests ?? []).flatMap((pull): Change[] =>
        pull ? [{ kind: "pull", number: pull.number }] : [],
      );
      return name ? [branch(name), ...pulls] : pulls;
    }
    case "repository":
    case "repository_ruleset":
    case "branch_protection_rule":
    case "member":
      return [{ kind: "repository" }];
    // `projects_v2_item` ends here too: it names neither a repository nor an issue's number.
    default:
      return [];
  }
}

function issueChange({ number, labels, pull_request }: Issue): Change {
  if (pull_request) return { kind: "pull", number };
  return { kind: "issue", number, labels: (labels ?? []).flatMap((label) => (label ? [label.name] : [])) };
}

/** The two ends of a link may be in different repositories. */
function linkChanges(sender: string, payload: Payload): RepoChanges[] {
  const byRepo = new Map<string, Change[]>();
  for (const issue of [
    payload.parent_issue,
    payload.sub_issue,
    payload.blocked_issue,
    payload.blocking_issue,
  ]) {
    if (!issue) continue;
    const repo = issue.repository_url?.split("/").slice(-2).join("/") ?? sender;
    byRepo.set(repo, [...(byRepo.get(repo) ?? []), issueChange(issue)]);
  }
  return [...byRepo].map(([repo, changes]) => ({ repo, changes }));
}

function accessChanges({ repositories, repositories_added, repositories_removed }: Payload): RepoChanges[] {
  return [repositories, repositories_added, repositories_removed]
    .flatMap((list) => list ?? [])
    .flatMap(({ full_name }) => (full_name ? [{ repo: full_name, changes: [{ kind: "repository" }] }] : []));
}

function nameBefore(repo: string, { changes }: Payload): string {
  const [owner, name] = repo.split("/");
  const formerOwner = changes?.owner?.from.organization ?? changes?.owner?.from.user;
  return `${formerOwner?.login ?? owner}/${changes?.repository?.name?.from ?? name}`;
}
