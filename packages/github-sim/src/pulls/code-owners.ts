import { findLogin, hasRole } from "../accounts/users";
import { repoOf } from "../repos/lookup";
import type { Pull } from "../state/records";
import type { Scope } from "../state/scope";
import { baseTip, pullFiles } from "./changes";

const LOCATIONS = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"];
const WILDCARDS: Record<string, string> = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };

/** For each changed file that has owners other than the author, those owners. The last matching line wins. */
export function codeOwners(scope: Scope, issue: Pull): string[][] {
  const repo = repoOf(scope, issue);
  const text = LOCATIONS.map((path) => scope.git(repo.id).readFile(baseTip(scope, issue), path)).find(
    (file) => file !== null,
  );
  if (!text) return [];
  const lines = text
    .split("\n")
    .map((line) => line.replace(/#.*/, "").trim())
    .filter(Boolean);
  const entries = lines.map((line) => {
    const [pattern = "", ...owners] = line.split(/\s+/);
    const logins = owners.flatMap((owner) => findLogin(scope, owner.replace(/^@/, "")) ?? []);
    return {
      matcher: toRegExp(pattern),
      logins: logins.filter((login) => login !== issue.author && hasRole(scope, repo, "write", login)),
    };
  });
  return pullFiles(scope, issue)
    .map(({ path }) => entries.findLast(({ matcher }) => matcher.test(path))?.logins ?? [])
    .filter((logins) => logins.length > 0);
}

function toRegExp(pattern: string): RegExp {
  const anchored = pattern.slice(0, -1).includes("/");
  const source = pattern
    .replace(/^\/|\/$/g, "")
    .replace(/\*\*\/?|[*?.+^${}()|[\]\\]/g, (token) => WILDCARDS[token] ?? `\\${token}`);
  // Unlike in .gitignore, `docs/*` stops at that folder's own files.
  const end = pattern.endsWith("/*") ? "$" : pattern.endsWith("/") ? "/" : "(?:/|$)";
  return new RegExp(`${anchored ? "^" : "(?:^|/)"}${source}${end}`);
}
