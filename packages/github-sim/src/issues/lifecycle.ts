import { requireRole } from "../accounts/users";
import { repoOf } from "../repos/lookup";
import type { Issue, Repo } from "../state/records";
import { invalid, limitLength, Refusal } from "../state/refusal";
import { timestamp, type Scope } from "../state/scope";
import { issueView } from "../views/issue";
import { repoView } from "../views/repo";
import { announceIssue } from "../webhooks/announce";
import { findLabel } from "./labels";
import { issueKey, labelsOf, recordEvent, save, touch } from "./lookup";
import { editPost, newPost } from "./posts";

const MAX_TITLE = 256;

export function checkTitle(title: string): void {
  if (title.trim() === "")
    throw invalid("Issue", { field: "title", code: "missing_field", message: "title can't be blank" });
  limitLength("Issue", "title", title, MAX_TITLE);
}

/** Issues, pull requests and discussions share one sequence of numbers. */
export function nextNumber({ db }: Scope, repo: Repo): number {
  return db.next(`number:${repo.id}`);
}

export function newIssue(scope: Scope, repo: Repo, title: string, body: string): Issue {
  checkTitle(title);
  return touch<Issue>(scope, {
    ...newPost(scope, "Issue", body),
    repoId: repo.id,
    number: nextNumber(scope, repo),
    title,
    state: "open",
    stateReason: null,
    closedAt: null,
    revision: 0,
    labelIds: [],
    assignees: [],
    comments: [],
    events: [],
    parent: null,
    subIssues: [],
    blockedBy: [],
  });
}

export function requireAuthorOr(scope: Scope, issue: Issue, role: "triage" | "write"): void {
  if (issue.author !== scope.actor) requireRole(scope, repoOf(scope, issue), role);
}

export function editIssue(
  scope: Scope,
  issue: Issue,
  { title = issue.title, body = issue.body }: { title?: string; body?: string },
): void {
  const changes = {
    ...(title !== issue.title && { title: { from: issue.title } }),
    ...(body !== issue.body && { body: { from: issue.body } }),
  };
  if (!changes.title && !changes.body) return;
  requireAuthorOr(scope, issue, "write");
  checkTitle(title);
  editPost(scope, "Issue", touch(scope, issue), body);
  if (changes.title) recordEvent(scope, issue, { event: "renamed", from: issue.title, to: title });
  issue.title = title;
  announceIssue(scope, issue, "edited", () => ({ changes }));
}

export function closeIssue(
  scope: Scope,
  issue: Issue,
  stateReason: string | null,
  closer: { sha?: string; closedByPull?: number } = {},
): void {
  if (issue.state === "closed") return;
  Object.assign(issue, { state: "closed", stateReason, closedAt: timestamp() });
  recordEvent(scope, issue, { event: "closed", stateReason, ...closer });
  announceIssue(scope, issue, "closed");
}

export function reopenIssue(scope: Scope, issue: Issue): void {
  if (issue.state === "open") return;
  Object.assign(issue, { state: "open", stateReason: issue.pull ? null : "reopened", closedAt: null });
  recordEvent(scope, issue, { event: "reopened" });
  announceIssue(scope, issue, "reopened");
}

export function deleteIssue(scope: Scope, issue: Issue): void {
  requireRole(scope, repoOf(scope, issue), "admin");
  announceIssue(scope, issue, "deleted");
  bury(scope, issue, null);
}

export function transferIssue(scope: Scope, issue: Issue, target: Repo): Issue {
  const source = repoOf(scope, issue);
  requireRole(scope, source, "write");
  if (target.id === source.id || target.owner !== source.owner)
    throw new Refusal(422, "An issue can move only to another repository of the same owner.");
  const labelIds = labelsOf(scope, issue).flatMap(({ name }) => findLabel(target, name)?.id ?? []);
  const moved = touch(scope, {
    ...structuredClone(issue),
    id: scope.db.nextId(),
    repoId: target.id,
    number: nextNumber(scope, target),
    labelIds,
  });
  announceIssue(scope, issue, "transferred", () => ({
    changes: { new_issue: issueView(scope, moved), new_repository: repoView(scope, target) },
  }));
  bury(scope, issue, issueKey(moved));
  return moved;
}

function bury(scope: Scope, issue: Issue, movedTo: string | null): void {
  const key = issueKey(issue);
  const redirect = (keys: string[]) => keys.flatMap((other) => (other === key ? (movedTo ?? []) : other));
  scope.db.issues.delete(key);
  scope.db.tombstones.set(key, { movedTo });
  for (const other of scope.db.issues.all()) {
    if (![other.parent, ...other.subIssues, ...other.blockedBy].includes(key)) continue;
    Object.assign(save(scope, other), {
      parent: other.parent === key ? movedTo : other.parent,
      subIssues: redirect(other.subIssues),
      blockedBy: redirect(other.blockedBy),
    });
  }
}
