import { fullName, repoOf } from "../repos/lookup";
import type { EventDetail, Issue, Label, Pull, Repo } from "../state/records";
import { found, Refusal } from "../state/refusal";
import { timestamp, type Scope } from "../state/scope";

export function issueKey({ repoId, number }: { repoId: number; number: number }): string {
  return `${repoId}#${number}`;
}

export function isPull(issue: Issue): issue is Pull {
  return issue.pull !== undefined;
}

export function findIssue({ db }: Scope, repo: Repo, number: number): Issue | undefined {
  return db.issues.get(issueKey({ repoId: repo.id, number }));
}

/** Refuses with 410 for a deleted issue, and with a redirect for a transferred one. */
export function getIssue(scope: Scope, repo: Repo, number: number): Issue {
  const tombstone = scope.db.tombstones.get(issueKey({ repoId: repo.id, number }));
  if (!tombstone) return found(findIssue(scope, repo, number));
  const moved = tombstone.movedTo && scope.db.issues.get(tombstone.movedTo);
  if (!moved) throw new Refusal(410, "This issue was deleted");
  const location = `${scope.origin}/api/v3/repos/${fullName(repoOf(scope, moved))}/issues/${moved.number}`;
  throw new Refusal(301, "Moved Permanently", undefined, { location });
}

export function issuesOf({ db }: Scope, repo: Repo): Issue[] {
  return db.issues.all().filter((issue) => issue.repoId === repo.id);
}

export function issuesAt({ db }: Scope, keys: string[]): Issue[] {
  return keys.flatMap((key) => db.issues.get(key) ?? []);
}

export function openPulls({ db }: Scope): Pull[] {
  return db.issues.all().filter((issue): issue is Pull => issue.state === "open" && isPull(issue));
}

export function blockedIssues({ db }: Scope, blocker: Issue): Issue[] {
  const key = issueKey(blocker);
  return db.issues.all().filter((issue) => issue.blockedBy.includes(key));
}

export function labelsOf(scope: Scope, issue: Issue): Label[] {
  return repoOf(scope, issue).labels.filter((label) => issue.labelIds.includes(label.id));
}

/** Saves the issue when the transaction ends, without showing as an update. */
export function save<T extends Issue>({ db }: Scope, issue: T): T {
  db.issues.set(issueKey(issue), issue);
  return issue;
}

export function touch<T extends Issue>(scope: Scope, issue: T): T {
  issue.updatedAt = timestamp();
  issue.revision = scope.db.next("revision");
  return save(scope, issue);
}

export function recordEvent(scope: Scope, issue: Issue, detail: EventDetail): void {
  touch(scope, issue).events.push({ ...detail, id: scope.db.nextId(), actor: scope.actor, at: timestamp() });
}
