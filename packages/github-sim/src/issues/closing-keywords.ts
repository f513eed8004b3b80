import { hasRole } from "../accounts/users";
import { findRepo, repoOf } from "../repos/lookup";
import type { Issue, Repo } from "../state/records";
import type { Scope } from "../state/scope";
import { closeIssue } from "./lifecycle";
import { findIssue } from "./lookup";

const CLOSING =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+(?:([\w-]+\/[\w.-]+)?#|GH-|https?:\/\/[^/\s]+\/([\w-]+\/[\w.-]+)\/issues\/)(\d+)\b/gi;
const NOT_PROSE = /```[^]*?```|`[^`\n]*`|<!--[^]*?-->/g;

/** In Markdown, unlike a commit message, code and comments link nothing. */
export function prose(markdown: string): string {
  return markdown.replace(NOT_PROSE, "\n");
}

export function issuesClosedBy(scope: Scope, repo: Repo, text: string): Issue[] {
  const issues = [...text.matchAll(CLOSING)].flatMap(([, shortName, urlName, number]) => {
    const name = shortName ?? urlName;
    const target = name ? findRepo(scope, name) : repo;
    return (target && findIssue(scope, target, Number(number))) ?? [];
  });
  return [...new Set(issues)].filter((issue) => !issue.pull);
}

export function closeReferenced(
  scope: Scope,
  repo: Repo,
  text: string,
  closer: { sha?: string; closedByPull?: number },
): void {
  for (const issue of issuesClosedBy(scope, repo, text)) {
    if (issue.repoId === repo.id || hasRole(scope, repoOf(scope, issue), "write"))
      closeIssue(scope, issue, "completed", closer);
  }
}
