import { accountType } from "../accounts/users";
import { issueKey } from "../issues/lookup";
import { nodeId } from "../state/node-id";
import type { Issue, Project, ProjectItem } from "../state/records";
import { Refusal } from "../state/refusal";
import { sameName, timestamp, type Scope } from "../state/scope";
import { issueNodeId } from "../views/issue";
import { organizationView } from "../views/user";
import { announce } from "../webhooks/announce";

export interface ProjectOptions {
  /** An organization. */
  owner: string;
  title?: string;
  /** Single-select fields with their options. */
  fields?: Record<string, string[]>;
}

export function projectsOf({ db }: Scope, owner: string): Project[] {
  return db.projects.all().filter((project) => sameName(project.owner, owner));
}

export function createProject(
  scope: Scope,
  { owner, title = "Board", fields = { Status: ["Todo", "In Progress", "Done"] } }: ProjectOptions,
): Project {
  if (accountType(scope, owner) !== "Organization")
    throw new Error(`${owner} is a user. Projects are simulated on organizations only.`);
  const { db } = scope;
  const id = db.nextId();
  return db.projects.set(id, {
    id,
    owner,
    title,
    number: projectsOf(scope, owner).length + 1,
    items: [],
    fields: Object.entries(fields).map(([name, options]) => ({
      id: db.nextId(),
      name,
      options: options.map((option) => ({ id: db.nextId().toString(16), name: option })),
    })),
  });
}

export function addItem(scope: Scope, project: Project, issue: Issue): ProjectItem {
  const existing = project.items.find((item) => item.issue === issueKey(issue));
  if (existing) return existing;
  const item = { id: scope.db.nextId(), issue: issueKey(issue), values: {}, createdAt: timestamp() };
  scope.db.projects.set(project.id, project).items.push(item);
  announceItem(scope, project, item, { action: "created" });
  return item;
}

export function setOption(
  scope: Scope,
  project: Project,
  item: ProjectItem,
  fieldId: number,
  option: string | undefined,
): void {
  const field = project.fields.find(({ id }) => id === fieldId);
  if (!option || !field?.options.some(({ id }) => id === option))
    throw new Refusal(422, "The single select option Id does not belong to the field");
  scope.db.projects.set(project.id, project);
  item.values[fieldId] = { option, at: timestamp() };
  announceItem(scope, project, item, {
    action: "edited",
    changes: {
      field_value: { field_node_id: nodeId("PVTSSF", project.id, fieldId), field_type: "single_select" },
    },
  });
}

function announceItem(scope: Scope, project: Project, item: ProjectItem, fields: object): void {
  const issue = scope.db.issues.get(item.issue);
  if (!issue) return;
  announce(scope, "projects_v2_item", null, () => ({
    ...fields,
    organization: organizationView(scope, project.owner),
    projects_v2_item: {
      id: item.id,
      node_id: nodeId("PVTI", project.id, item.id),
      project_node_id: nodeId("PVT", project.id),
      content_node_id: issueNodeId(issue),
      content_type: issue.pull ? "PullRequest" : "Issue",
      created_at: item.createdAt,
      updated_at: timestamp(),
      archived_at: null,
    },
  }));
}
