import { repoOf } from "../repos/lookup";
import type { Issue, Label, Repo } from "../state/records";
import { invalid, limitLength } from "../state/refusal";
import { sameName, type Scope } from "../state/scope";
import { labelView } from "../views/issue";
import { announceIssue } from "../webhooks/announce";
import { labelsOf, recordEvent } from "./lookup";

export interface LabelFields {
  name: string;
  color?: string;
  description?: string | null;
}

export function findLabel(repo: Repo, name: string): Label | undefined {
  return repo.labels.find((label) => sameName(label.name, name.trim()));
}

/** Creates a label, or changes `current`. */
export function putLabel(scope: Scope, repo: Repo, fields: LabelFields, current?: Label): Label {
  const { color = current?.color ?? "ededed", description = current?.description ?? null } = fields;
  const name = fields.name.trim();
  if (name === "") throw invalid("Label", { field: "name", code: "missing_field" });
  limitLength("Label", "name", name, 50);
  limitLength("Label", "description", description ?? "", 100);
  if (!/^[0-9a-f]{6}$/i.test(color)) throw invalid("Label", { field: "color" });
  if ((findLabel(repo, name) ?? current) !== current)
    throw invalid("Label", { field: "name", code: "already_exists" });
  const label = { id: current?.id ?? scope.db.nextId(), name, color, description };
  scope.db.repos.set(repo.id, repo).labels = current
    ? repo.labels.with(repo.labels.indexOf(current), label)
    : [...repo.labels, label];
  return label;
}

export function addLabels(scope: Scope, issue: Issue, names: string[]): void {
  const repo = repoOf(scope, issue);
  for (const name of names) {
    const label = findLabel(repo, name) ?? putLabel(scope, repo, { name });
    if (issue.labelIds.includes(label.id)) continue;
    issue.labelIds.push(label.id);
    recordLabelEvent(scope, issue, "labeled", label);
  }
}

export function removeLabel(scope: Scope, issue: Issue, label: Label): void {
  issue.labelIds = issue.labelIds.filter((id) => id !== label.id);
  recordLabelEvent(scope, issue, "unlabeled", label);
}

export function setLabels(scope: Scope, issue: Issue, names: string[]): void {
  for (const label of labelsOf(scope, issue)) {
    if (!names.some((name) => sameName(name.trim(), label.name))) removeLabel(scope, issue, label);
  }
  addLabels(scope, issue, names);
}

function recordLabelEvent(scope: Scope, issue: Issue, event: "labeled" | "unlabeled", label: Label): void {
  recordEvent(scope, issue, { event, label });
  announceIssue(scope, issue, event, () => ({ label: labelView(scope, repoOf(scope, issue), label) }));
}
