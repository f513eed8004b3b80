import { requireRole } from "../accounts/users";
import { repoOf } from "../repos/lookup";
import type { Issue } from "../state/records";
import { invalid, Refusal } from "../state/refusal";
import type { Scope } from "../state/scope";
import { issueView } from "../views/issue";
import { repoView } from "../views/repo";
import { announce } from "../webhooks/announce";
import { issueKey, issuesAt, touch } from "./lookup";

const MAX_SUB_ISSUES = 100;
const MAX_LEVELS = 8;
const MAX_BLOCKERS = 50;

export function parentOf({ db }: Scope, issue: Issue): Issue | undefined {
  return issue.parent ? db.issues.get(issue.parent) : undefined;
}

export function addSubIssue(scope: Scope, parent: Issue, child: Issue, replaceParent = false): void {
  requireRole(scope, repoOf(scope, parent), "triage");
  const problem = subIssueProblem(scope, parent, child, replaceParent);
  if (problem) throw invalid("Issue", { field: "sub_issue_id", message: problem });
  const former = parentOf(scope, child);
  if (former) removeSubIssue(scope, former, child);
  touch(scope, parent).subIssues.push(issueKey(child));
  touch(scope, child).parent = issueKey(parent);
  announcePair(scope, "sub_issues", "added", [
    { action: "sub_issue", role: "parent_issue", issue: parent },
    { action: "parent_issue", role: "sub_issue", issue: child },
  ]);
}

export function removeSubIssue(scope: Scope, parent: Issue, child: Issue): void {
  requireRole(scope, repoOf(scope, parent), "triage");
  if (child.parent !== issueKey(parent)) throw new Refusal(404, "Not Found");
  touch(scope, parent).subIssues = parent.subIssues.filter((key) => key !== issueKey(child));
  touch(scope, child).parent = null;
  announcePair(scope, "sub_issues", "removed", [
    { action: "sub_issue", role: "parent_issue", issue: parent },
    { action: "parent_issue", role: "sub_issue", issue: child },
  ]);
}

/** Longer cycles are accepted, so that a client's own cycle detection can be tested. */
export function setBlocker(scope: Scope, issue: Issue, blocker: Issue, change: "added" | "removed"): void {
  requireRole(scope, repoOf(scope, issue), "triage");
  const key = issueKey(blocker);
  const others = issue.blockedBy.filter((other) => other !== key);
  const isBlocked = others.length < issue.blockedBy.length;
  if (change === "removed" && !isBlocked) throw new Refusal(404, "Not Found");
  if (change === "added" && (isBlocked || issue === blocker || others.length >= MAX_BLOCKERS)) {
    throw invalid("Issue", {
      field: "issue_id",
      message: `A blocker must be another issue, named once, and one of at most ${MAX_BLOCKERS}`,
    });
  }
  touch(scope, issue).blockedBy = change === "added" ? [...others, key] : others;
  announcePair(scope, "issue_dependencies", change, [
    { action: "blocked_by", role: "blocked_issue", issue },
    { action: "blocking", role: "blocking_issue", issue: blocker },
  ]);
}

function subIssueProblem(
  scope: Scope,
  parent: Issue,
  child: Issue,
  replaceParent: boolean,
): string | undefined {
  const above = lineage(scope, parent);
  if (parent.pull || child.pull) return "Sub issue and parent may only be issues";
  if (child.parent === issueKey(parent)) return "Issue may not contain duplicate sub-issues";
  if (child.parent && !replaceParent) return "Sub issue may only have one parent";
  if (above.includes(child)) return "Sub issue may not create a circular reference";
  if (repoOf(scope, parent).owner !== repoOf(scope, child).owner)
    return "Sub issue must have the same owner as the parent";
  if (parent.subIssues.length >= MAX_SUB_ISSUES)
    return `Parent cannot have more than ${MAX_SUB_ISSUES} sub-issues`;
  if (above.length + height(scope, child) > MAX_LEVELS)
    return `Sub issues cannot be nested more than ${MAX_LEVELS} levels deep`;
  return undefined;
}

function lineage(scope: Scope, issue: Issue | undefined): Issue[] {
  return issue ? [issue, ...lineage(scope, parentOf(scope, issue))] : [];
}

function height(scope: Scope, issue: Issue): number {
  return 1 + Math.max(0, ...issuesAt(scope, issue.subIssues).map((child) => height(scope, child)));
}

interface Side {
  action: string;
  role: string;
  issue: Issue;
}

/** Each end of a relation gets its own delivery. */
function announcePair(scope: Scope, event: string, change: string, [first, second]: [Side, Side]): void {
  for (const [own, other] of [
    [first, second],
    [second, first],
  ] as const) {
    announce(scope, event, repoOf(scope, own.issue), () => ({
      action: `${own.action}_${change}`,
      [`${own.role}_id`]: own.issue.id,
      [own.role]: issueView(scope, own.issue),
      [`${other.role}_id`]: other.issue.id,
      [other.role]: issueView(scope, other.issue),
      [`${other.role}_repo`]: repoView(scope, repoOf(scope, other.issue)),
    }));
  }
}
