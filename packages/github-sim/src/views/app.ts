import { accountId, ACTIONS_BOT, MAINTAINER } from "../accounts/users";
import { fullName } from "../repos/lookup";
import { nodeId } from "../state/node-id";
import type { Repo } from "../state/records";
import { found } from "../state/refusal";
import { settingsOf, type Scope } from "../state/scope";
import { ACCOUNTS_CREATED_AT, userView } from "./user";

export const ACTIONS_APP = { id: 15368, login: ACTIONS_BOT };

export const APP_PERMISSIONS = {
  metadata: "read",
  issues: "write",
  pull_requests: "write",
  contents: "write",
  checks: "write",
  statuses: "write",
  workflows: "write",
  actions: "write",
  discussions: "write",
  organization_projects: "write",
};

const APP_EVENTS = [
  "check_run",
  "check_suite",
  "discussion",
  "discussion_comment",
  "issue_comment",
  "issues",
  "pull_request",
  "pull_request_review",
  "pull_request_review_comment",
  "pull_request_review_thread",
  "push",
  "repository",
  "status",
  "workflow_run",
];
const DATES = { created_at: ACCOUNTS_CREATED_AT, updated_at: ACCOUNTS_CREATED_AT };

export function slugOf(login: string): string {
  return login.replace(/\[bot\]$/, "");
}

export function appView(scope: Scope, { id, login }: { id: number; login: string }): object {
  const slug = slugOf(login);
  const page = `${scope.origin}/apps/${slug}`;
  return {
    id,
    node_id: nodeId("A", id),
    slug,
    name: slug,
    owner: userView(scope, MAINTAINER),
    description: null,
    external_url: page,
    html_url: page,
    permissions: APP_PERMISSIONS,
    events: APP_EVENTS,
    ...DATES,
  };
}

export function installationView(scope: Scope): object {
  const { installationId, app } = settingsOf(scope);
  const id = found(installationId);
  const account = scope.db.repos.all()[0]?.owner ?? MAINTAINER;
  return {
    id,
    app_id: found(app).id,
    app_slug: slugOf(found(app).login),
    // The description asks for the fields of both a user and an enterprise.
    account: { ...userView(scope, account), name: account, slug: account, ...DATES },
    target_id: accountId(account),
    target_type: "Organization",
    repository_selection: "all",
    single_file_name: null,
    permissions: APP_PERMISSIONS,
    events: APP_EVENTS,
    suspended_by: null,
    suspended_at: null,
    access_tokens_url: `${scope.origin}/api/v3/app/installations/${id}/access_tokens`,
    repositories_url: `${scope.origin}/api/v3/installation/repositories`,
    html_url: `${scope.origin}/settings/installations/${id}`,
    ...DATES,
  };
}

export function repoSummary(repo: Repo): object {
  return {
    id: repo.id,
    node_id: nodeId("R", repo.id),
    name: repo.name,
    full_name: fullName(repo),
    private: false,
  };
}
