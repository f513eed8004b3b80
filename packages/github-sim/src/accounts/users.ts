import { createHash, randomBytes } from "node:crypto";
import type { Repo, Role } from "../state/records";
import { Refusal } from "../state/refusal";
import { sameName, settingsOf, type Scope } from "../state/scope";

export const MAINTAINER = "maintainer";
export const ACTIONS_BOT = "github-actions[bot]";
const ROLES: readonly Role[] = ["none", "read", "triage", "write", "maintain", "admin"];

export function addUser({ db }: Scope, login: string, role: Role): string {
  if (!/^[a-z\d][\w-]*(\[bot\])?$/i.test(login))
    throw new Error(`"${login}" is not a login: use letters, digits and hyphens.`);
  if (!ROLES.includes(role)) throw new Error(`"${role}" is not a role: use one of ${ROLES.join(", ")}.`);
  db.users.set(login.toLowerCase(), { login, role });
  const existing = db.tokens.all().find((token) => token.login === login && !token.expiresAt);
  const token = existing?.token ?? `ghp_${randomBytes(18).toString("hex")}`;
  db.tokens.set(token, { ...existing, token, login });
  return token;
}

export function findLogin({ db }: Scope, login: string): string | undefined {
  return db.users.get(login.toLowerCase())?.login;
}

export function accountType(scope: Scope, login: string): "User" | "Bot" | "Organization" {
  if (login.endsWith("[bot]")) return "Bot";
  return findLogin(scope, login) ? "User" : "Organization";
}

const accountIds = new Map<string, number>();

export function accountId(login: string): number {
  const id =
    accountIds.get(login) ?? createHash("sha1").update(login.toLowerCase()).digest().readUIntBE(0, 3);
  accountIds.set(login, id);
  return id;
}

export function isApp(scope: Scope, login = scope.actor): boolean {
  return settingsOf(scope).app?.login === login;
}

/** A user has one role everywhere, and owns their forks. Every repository is public. */
export function roleOf(scope: Scope, repo: Repo, login: string): Role {
  if (sameName(repo.owner, login)) return "admin";
  if (repo.forkOf) return "none";
  return isApp(scope, login) ? "write" : (scope.db.users.get(login.toLowerCase())?.role ?? "none");
}

export function hasRole(scope: Scope, repo: Repo, role: Role, login = scope.actor): boolean {
  return ROLES.indexOf(roleOf(scope, repo, login)) >= ROLES.indexOf(role);
}

export function requireRole(scope: Scope, repo: Repo, role: Role): void {
  if (hasRole(scope, repo, role)) return;
  throw new Refusal(
    403,
    isApp(scope)
      ? "Resource not accessible by integration"
      : `Must have ${role} access to ${repo.owner}/${repo.name}.`,
  );
}

export function associationOf(scope: Scope, repo: Repo, login: string): string {
  if (sameName(repo.owner, login)) return "OWNER";
  if (accountType(scope, login) === "Bot" || roleOf(scope, repo, login) === "none") return "NONE";
  return hasRole(scope, repo, "admin", login) ? "MEMBER" : "COLLABORATOR";
}
