import { z } from "zod";
import { findLogin, hasRole, isApp, requireRole, roleOf } from "../accounts/users";
import { forkRepo, renameRepo, setDefaultBranch } from "../repos/lifecycle";
import type { Repo, Role } from "../state/records";
import { found, invalid } from "../state/refusal";
import type { Scope } from "../state/scope";
import { permissionsView, repoView } from "../views/repo";
import { userView } from "../views/user";
import { ok, paged, type Routes } from "./route";

const PERMISSIONS: Record<Role, string> = {
  admin: "admin",
  maintain: "write",
  write: "write",
  triage: "read",
  read: "read",
  none: "read",
};

const RepoChange = z
  .object({
    name: z.string(),
    description: z.string().nullable(),
    default_branch: z.string(),
    delete_branch_on_merge: z.boolean(),
    allow_merge_commit: z.boolean(),
    allow_squash_merge: z.boolean(),
    allow_rebase_merge: z.boolean(),
  })
  .partial();

export const repoRoutes: Routes = {
  "GET /": ({ scope, repo }) => {
    const open = scope.db.issues
      .all()
      .filter(({ repoId, state }) => repoId === repo.id && state === "open").length;
    return ok({
      ...repoView(scope, repo),
      open_issues: open,
      open_issues_count: open,
      permissions: permissionsView(scope, repo, scope.actor),
    });
  },
  "PATCH /": ({ scope, repo, body }) => {
    requireRole(scope, repo, "admin");
    const change = body(RepoChange);
    const allowed = {
      merge: change.allow_merge_commit,
      squash: change.allow_squash_merge,
      rebase: change.allow_rebase_merge,
    };
    const mergeMethods = (["merge", "squash", "rebase"] as const).filter(
      (method) => allowed[method] ?? repo.mergeMethods.includes(method),
    );
    if (mergeMethods.length === 0)
      throw invalid("Repository", { message: "Sorry, you need to allow at least one merge strategy." });
    const {
      description = repo.description,
      delete_branch_on_merge: deleteBranchOnMerge = repo.deleteBranchOnMerge,
    } = change;
    scope.db.repos.set(repo.id, Object.assign(repo, { mergeMethods, description, deleteBranchOnMerge }));
    renameRepo(scope, repo, change.name ?? repo.name);
    setDefaultBranch(scope, repo, change.default_branch ?? repo.defaultBranch);
    return ok(repoView(scope, repo));
  },
  "POST /forks": ({ scope, repo }) => ({ status: 202, body: repoView(scope, forkRepo(scope, repo)) }),
  "GET /collaborators": (call) => {
    const { scope, repo } = call;
    const least = call.query.permission === "push" ? "write" : "read";
    const members = scope.db.users.all().filter(({ login }) => hasRole(scope, repo, least, login));
    return paged(call, members, ({ login }) => collaboratorView(scope, repo, login));
  },
  "GET /collaborators/{username}/permission": ({ scope, repo, param }) => {
    const name = param("username");
    if (isApp(scope, name))
      return ok({ permission: "none", role_name: "", user: { ...userView(scope, name), role_name: "" } });
    const login = found(findLogin(scope, name), `${name} is not a user`);
    const user = collaboratorView(scope, repo, login);
    return ok({ permission: PERMISSIONS[roleOf(scope, repo, login)], role_name: user.role_name, user });
  },
};

/** Anyone may read a public repository. */
function collaboratorView(scope: Scope, repo: Repo, login: string) {
  const role = roleOf(scope, repo, login);
  return {
    ...userView(scope, login),
    role_name: role === "none" ? "read" : role,
    permissions: permissionsView(scope, repo, login),
  };
}
