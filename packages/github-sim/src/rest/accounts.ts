import { issueInstallationToken } from "../accounts/app";
import { findLogin, isApp, roleOf } from "../accounts/users";
import { findRepo } from "../repos/lookup";
import { found, Refusal } from "../state/refusal";
import { settingsOf, timestamp } from "../state/scope";
import { APP_PERMISSIONS, appView, installationView } from "../views/app";
import { permissionsView, repoView } from "../views/repo";
import { profileView } from "../views/user";
import { created, ok, paged, type Call, type Routes } from "./route";

/** Routes that take the App's JWT. */
export const appRoutes: Routes<Call> = {
  "GET /app": ({ scope }) => ok(appView(scope, found(settingsOf(scope).app))),
  "GET /app/installations": ({ scope }) =>
    ok(settingsOf(scope).installationId ? [installationView(scope)] : []),
  "GET /orgs/{org}/installation": ({ scope }) => ok(installationView(scope)),
  "GET /repos/{owner}/{repo}/installation": ({ scope, param }) => {
    found(findRepo(scope, `${param("owner")}/${param("repo")}`));
    return ok(installationView(scope));
  },
  "POST /app/installations/{installation_id}/access_tokens": ({ scope, param }) => {
    if (Number(param("installation_id")) !== settingsOf(scope).installationId)
      throw new Refusal(404, "Not Found");
    const { token, expiresAt } = issueInstallationToken(scope);
    return created({
      token,
      expires_at: timestamp(expiresAt),
      permissions: APP_PERMISSIONS,
      repository_selection: "all",
    });
  },
};

export const accountRoutes: Routes<Call> = {
  "GET /user": ({ scope }) => {
    if (isApp(scope)) throw new Refusal(403, "Resource not accessible by integration");
    return ok(profileView(scope, scope.actor));
  },
  "GET /user/repos": (call) => {
    const { scope } = call;
    if (isApp(scope)) throw new Refusal(403, "Resource not accessible by integration");
    const repos = scope.db.repos.all().filter((repo) => roleOf(scope, repo, scope.actor) !== "none");
    return paged(call, repos, (repo) => ({
      ...repoView(scope, repo),
      permissions: permissionsView(scope, repo, scope.actor),
    }));
  },
  "GET /users/{username}": ({ scope, param }) => {
    const name = param("username");
    const isKnown = isApp(scope, name) || scope.db.repos.all().some((repo) => repo.owner === name);
    return ok(profileView(scope, isKnown ? name : found(findLogin(scope, name))));
  },
  "GET /installation/repositories": (call) => {
    const { scope } = call;
    if (!isApp(scope)) throw new Refusal(403, "You must authenticate with an installation access token.");
    const repos = scope.db.repos.all().filter((repo) => !repo.forkOf);
    return paged(
      call,
      repos,
      (repo) => repoView(scope, repo),
      (repositories) => ({ total_count: repos.length, repositories }),
    );
  },
  "GET /rate_limit": ({ scope, services }) => {
    const quota = (resource: string) => services.limiter.quota(scope.actor, resource);
    return ok({
      rate: quota("core"),
      resources: { core: quota("core"), graphql: quota("graphql"), search: quota("search") },
    });
  },
};
