import { findLogin, hasRole } from "../accounts/users";
import { repoOf } from "../repos/lookup";
import type { Issue } from "../state/records";
import { sameName, type Scope } from "../state/scope";
import { userView } from "../views/user";
import { announceIssue } from "../webhooks/announce";
import { recordEvent } from "./lookup";

const MAX_ASSIGNEES = 10;

/** A login that cannot be assigned is dropped without an error, as on GitHub. */
export function addAssignees(scope: Scope, issue: Issue, logins: string[]): void {
  for (const login of logins.flatMap((name) => findLogin(scope, name) ?? [])) {
    const takesPart = [issue, ...issue.comments].some((post) => post.author === login);
    const assignable = takesPart || hasRole(scope, repoOf(scope, issue), "read", login);
    if (!assignable || issue.assignees.includes(login) || issue.assignees.length >= MAX_ASSIGNEES) continue;
    issue.assignees.push(login);
    recordAssigneeEvent(scope, issue, "assigned", login);
  }
}

export function removeAssignees(scope: Scope, issue: Issue, logins: string[]): void {
  for (const login of issue.assignees.filter((assignee) => logins.some((name) => sameName(name, assignee)))) {
    issue.assignees = issue.assignees.filter((assignee) => assignee !== login);
    recordAssigneeEvent(scope, issue, "unassigned", login);
  }
}

export function setAssignees(scope: Scope, issue: Issue, logins: string[]): void {
  removeAssignees(
    scope,
    issue,
    issue.assignees.filter((assignee) => !logins.some((name) => sameName(name, assignee))),
  );
  addAssignees(scope, issue, logins);
}

function recordAssigneeEvent(
  scope: Scope,
  issue: Issue,
  event: "assigned" | "unassigned",
  login: string,
): void {
  recordEvent(scope, issue, { event, login });
  announceIssue(scope, issue, event, () => ({ assignee: userView(scope, login) }));
}
