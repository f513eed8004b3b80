import { accountType, hasRole } from "../accounts/users";
import { fullName } from "../repos/lookup";
import { Memo } from "../state/memo";
import type { Repo } from "../state/records";
import type { Scope } from "../state/scope";
import { repoSummary } from "./app";
import { links, userView } from "./user";

const PATHS = {
  archive: "{archive_format}{/ref}",
  assignees: "assignees{/user}",
  blobs: "git/blobs{/sha}",
  branches: "branches{/branch}",
  collaborators: "collaborators{/collaborator}",
  comments: "comments{/number}",
  commits: "commits{/sha}",
  compare: "compare/{base}...{head}",
  contents: "contents/{+path}",
  contributors: "contributors",
  deployments: "deployments",
  downloads: "downloads",
  events: "events",
  forks: "forks",
  git_commits: "git/commits{/sha}",
  git_refs: "git/refs{/sha}",
  git_tags: "git/tags{/sha}",
  hooks: "hooks",
  issue_comment: "issues/comments{/number}",
  issue_events: "issues/events{/number}",
  issues: "issues{/number}",
  keys: "keys{/key_id}",
  labels: "labels{/name}",
  languages: "languages",
  merges: "merges",
  milestones: "milestones{/number}",
  notifications: "notifications{?since,all,participating}",
  pulls: "pulls{/number}",
  releases: "releases{/id}",
  stargazers: "stargazers",
  statuses: "statuses/{sha}",
  subscribers: "subscribers",
  subscription: "subscription",
  tags: "tags",
  teams: "teams",
  trees: "git/trees{/sha}",
};

/** Counts are always zero: keeping them true would cost a scan of every issue in every reply. */
const CONSTANT = {
  homepage: null,
  language: null,
  license: null,
  mirror_url: null,
  topics: [],
  visibility: "public",
  archived: false,
  disabled: false,
  is_template: false,
  has_issues: true,
  has_projects: true,
  has_discussions: true,
  has_downloads: false,
  has_wiki: false,
  has_pages: false,
  allow_auto_merge: false,
  size: 0,
  forks: 0,
  forks_count: 0,
  open_issues: 0,
  open_issues_count: 0,
  stargazers_count: 0,
  watchers: 0,
  watchers_count: 0,
  network_count: 0,
  subscribers_count: 0,
};

export function apiUrlOf({ origin }: Scope, repo: Repo): string {
  return `${origin}/api/v3/repos/${fullName(repo)}`;
}

export function pageUrlOf({ origin }: Scope, repo: Repo): string {
  return `${origin}/${fullName(repo)}`;
}

const repoViews = new Memo<object>();

export function repoView(scope: Scope, repo: Repo): object {
  const key = JSON.stringify([scope.origin, accountType(scope, repo.owner), { ...repo, labels: null }]);
  return repoViews.get(key, () => buildRepoView(scope, repo));
}

function buildRepoView(scope: Scope, repo: Repo): object {
  const [url, page] = [apiUrlOf(scope, repo), pageUrlOf(scope, repo)];
  return {
    ...repoSummary(repo),
    owner: userView(scope, repo.owner),
    description: repo.description,
    fork: repo.forkOf !== undefined,
    default_branch: repo.defaultBranch,
    allow_merge_commit: repo.mergeMethods.includes("merge"),
    allow_squash_merge: repo.mergeMethods.includes("squash"),
    allow_rebase_merge: repo.mergeMethods.includes("rebase"),
    delete_branch_on_merge: repo.deleteBranchOnMerge,
    created_at: repo.createdAt,
    updated_at: repo.createdAt,
    pushed_at: repo.createdAt,
    url,
    html_url: page,
    svn_url: page,
    clone_url: `${page}.git`,
    git_url: `${page}.git`,
    ssh_url: `${page}.git`,
    ...links(url, PATHS),
    ...CONSTANT,
  };
}

export function permissionsView(scope: Scope, repo: Repo, login: string): object {
  const has = (role: "admin" | "maintain" | "write" | "triage") => hasRole(scope, repo, role, login);
  return {
    admin: has("admin"),
    maintain: has("maintain"),
    push: has("write"),
    triage: has("triage"),
    pull: true,
  };
}
