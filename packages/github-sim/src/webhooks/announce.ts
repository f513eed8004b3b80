import { accountType } from "../accounts/users";
import { isPull } from "../issues/lookup";
import { repoOf } from "../repos/lookup";
import { nodeId } from "../state/node-id";
import type { Issue, Repo } from "../state/records";
import { settingsOf, type Scope } from "../state/scope";
import { issueView } from "../views/issue";
import { pullView } from "../views/pull";
import { repoView } from "../views/repo";
import { organizationView, userView } from "../views/user";

/** `fields` is called only if someone listens. An uninstalled App hears nothing. */
export function announce(scope: Scope, event: string, repo: Repo | null, fields: () => object): void {
  const { webhook, app, installationId } = settingsOf(scope);
  if (!webhook || repo?.forkOf || (app && !installationId)) return;
  const payload = {
    ...(repo && { repository: repoView(scope, repo) }),
    ...(repo &&
      accountType(scope, repo.owner) === "Organization" && {
        organization: organizationView(scope, repo.owner),
      }),
    ...(installationId && { installation: { id: installationId, node_id: nodeId("INS", installationId) } }),
    sender: userView(scope, scope.actor),
    ...fields(),
  };
  scope.afterCommit({ kind: "webhook", event, payload: JSON.stringify(payload) });
}

export function announceIssue(scope: Scope, issue: Issue, action: string, fields = (): object => ({})): void {
  announce(scope, isPull(issue) ? "pull_request" : "issues", repoOf(scope, issue), () => ({
    action,
    ...(isPull(issue)
      ? { number: issue.number, pull_request: pullView(scope, issue) }
      : { issue: issueView(scope, issue) }),
    ...fields(),
  }));
}
