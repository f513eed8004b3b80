import type { Comment, TimelineEntry } from "@checkweigh/domain";
import { Refused } from "@checkweigh/engine";
import { REPO, type Scope, type StoredIssue, type StoredPull } from "./hub";

export function entry(
  { nextId, by, at }: Scope,
  kind: TimelineEntry["kind"],
  subject: string | null = null,
): TimelineEntry {
  return { id: nextId(), kind, subject, actor: by, at };
}

function issueOf({ site }: Scope, number: number): StoredIssue {
  const issue = site.issues[number];
  if (!issue) throw new Refused(`There is no issue #${number}.`);
  return issue;
}

function touch(scope: Scope, subject: StoredIssue | StoredPull, ...entries: TimelineEntry[]): void {
  const { number, labels } = subject;
  subject.updatedAt = scope.at;
  subject.timeline.push(...entries);
  scope.announce(
    "headSha" in subject ? { kind: "pull", number } : { kind: "issue", number, labels: [...labels] },
  );
}

export function createIssue(
  scope: Scope,
  { title, body, labels, parent }: { title: string; body: string; labels: string[]; parent: string | null },
): number {
  const { site, by, at } = scope;
  const number = scope.nextNumber();
  const issue: StoredIssue = {
    ...{ number, title, body, labels, nodeId: `issue${number}`, databaseId: String(number) },
    ...{ url: `https://github.example/${REPO}/issues/${number}`, parent: parent ? Number(parent) : null },
    ...{ state: "open", notPlanned: false, author: by, byViewer: by.isViewer, createdAt: at, updatedAt: at },
    ...{ assignees: [], comments: [], timeline: [], versions: [], blockers: [] },
    ...{ versionsTruncated: false, projectFields: {}, viewerReacted: false },
  };
  site.issues[number] = issue;
  touch(scope, issue, ...labels.map((label) => entry(scope, "labeled", label)));
  return number;
}

export function addLabel(scope: Scope, number: number, label: string): void {
  const subject = scope.site.pulls[number] ?? issueOf(scope, number);
  if (subject.labels.includes(label)) return;
  subject.labels.push(label);
  touch(scope, subject, entry(scope, "labeled", label));
}

export function changeLabels(
  scope: Scope,
  { number }: { number: number },
  { add, remove }: { add: string[]; remove: string[] },
): void {
  for (const label of add) addLabel(scope, number, label);
  for (const label of remove) removeLabel(scope, number, label);
}

export function removeLabel(scope: Scope, number: number, label: string): void {
  const subject = scope.site.pulls[number] ?? issueOf(scope, number);
  if (!subject.labels.includes(label)) return;
  subject.labels = subject.labels.filter((other) => other !== label);
  touch(scope, subject, entry(scope, "unlabeled", label));
}

export function setBody(scope: Scope, number: number, body: string): void {
  const issue = issueOf(scope, number);
  if (issue.body === body) return;
  if (scope.site.capabilities.editHistory) {
    if (issue.versions.length === 0)
      issue.versions.push({ editor: issue.author, at: issue.createdAt, body: issue.body });
    issue.versions.push({ editor: scope.by, at: scope.at, body });
  }
  issue.body = body;
  touch(scope, issue);
}

export function setIssueState(scope: Scope, number: number, as: "open" | "completed" | "notPlanned"): void {
  const issue = issueOf(scope, number);
  const state = as === "open" ? "open" : "closed";
  if (issue.state === state) return;
  Object.assign(issue, { state, notPlanned: as === "notPlanned" && scope.site.capabilities.closeReasons });
  touch(scope, issue, entry(scope, state === "open" ? "reopened" : "closed"));
}

export function addBlocker(scope: Scope, number: number, blockerId: string): void {
  const issue = issueOf(scope, number);
  if (issue.blockers.includes(Number(blockerId))) throw new Refused("That dependency exists already.");
  issue.blockers.push(Number(blockerId));
  touch(scope, issue);
}

export function setProjectField(
  { site }: Scope,
  nodeId: string,
  project: number,
  field: string,
  option: string,
): void {
  const issue = Object.values(site.issues).find((one) => one.nodeId === nodeId);
  if (!issue) throw new Refused(`There is no node ${nodeId}.`);
  (issue.projectFields[project] ??= {})[field] = option;
}

export function newComment({ nextId, by, at }: Scope, body: string): Comment {
  return { id: nextId(), body, author: by, createdAt: at, editedAt: null, viewerReacted: false };
}

/** On an issue or a pull request. */
export function comment(scope: Scope, number: number, body: string): string {
  const subject = scope.site.pulls[number] ?? issueOf(scope, number);
  const made = newComment(scope, body);
  subject.comments.push(made);
  subject.updatedAt = scope.at;
  scope.announce({ kind: "comment", on: "issue", number, body });
  return made.id;
}

export function editComment({ site, at }: Scope, commentId: string, body: string): void {
  const subjects = [...Object.values(site.issues), ...Object.values(site.pulls)];
  const edited = subjects.flatMap(({ comments }) => comments).find(({ id }) => id === commentId);
  if (!edited) throw new Refused(`There is no comment ${commentId}.`);
  Object.assign(edited, { body, editedAt: at });
}

export function deleteComment(scope: Scope, commentId: string): void {
  function takeFrom({ comments }: { comments: Comment[] }): boolean {
    const index = comments.findIndex(({ id }) => id === commentId);
    return index >= 0 && comments.splice(index, 1).length > 0;
  }
  const issue = Object.values(scope.site.issues).find(takeFrom);
  if (issue) return touch(scope, issue);
  const discussion = Object.values(scope.site.discussions).find(takeFrom);
  if (discussion) discussion.updatedAt = scope.at;
  const pull = Object.values(scope.site.pulls).find((one) => [one, ...one.threads].some(takeFrom));
  if (!pull) return;
  pull.updatedAt = scope.at;
  scope.announce({ kind: "pull", number: pull.number });
}

export function react({ site }: Scope, subjectId: string): void {
  const posts = [...Object.values(site.issues), ...Object.values(site.discussions)];
  const comments = [...posts, ...Object.values(site.pulls)].flatMap((one): Comment[] => one.comments);
  const subject =
    posts.find(({ nodeId }) => nodeId === subjectId) ?? comments.find(({ id }) => id === subjectId);
  if (!subject) throw new Refused(`There is no node ${subjectId}.`);
  subject.viewerReacted = true;
}
