import { issueKey } from "../issues/lookup";
import { nodeId } from "../state/node-id";
import type { Issue, Project, ProjectItem } from "../state/records";
import { found } from "../state/refusal";
import { sameName } from "../state/scope";
import { accountNode } from "./account";
import { listField, type GraphNode, type Page } from "./connection";
import type { GraphScope } from "./graph-scope";

type Field = Project["fields"][number];

export function projectNode(scope: GraphScope, project: Project): GraphNode {
  const { id, number, title, owner, fields } = project;
  return {
    __typename: "ProjectV2",
    id: nodeId("PVT", id),
    number,
    title,
    closed: false,
    owner: () => accountNode(scope, owner),
    fields: listField(
      () => fields,
      (field) => fieldNode(project, field),
    ),
    field: ({ name }: { name: string }) =>
      fieldNode(
        project,
        found(
          fields.find((field) => sameName(field.name, name)),
          `Could not resolve to a ProjectV2Field with the name ${name}.`,
        ),
      ),
    items: listField(
      () => project.items,
      (item) => itemNode(scope, project, item),
    ),
  };
}

export function projectItemsField(scope: GraphScope, issue: Issue): (page: Page) => GraphNode {
  return listField(
    () =>
      scope.db.projects
        .all()
        .flatMap((project) =>
          project.items.filter((item) => item.issue === issueKey(issue)).map((item) => ({ project, item })),
        ),
    ({ project, item }) => itemNode(scope, project, item),
  );
}

export function itemNode(scope: GraphScope, project: Project, item: ProjectItem): GraphNode {
  const issue = scope.db.issues.get(item.issue);
  const filled = project.fields.filter(({ id }) => id in item.values);
  const valueNode = (field: Field): GraphNode => {
    const { option, at } = found(item.values[field.id]);
    return {
      __typename: "ProjectV2ItemFieldSingleSelectValue",
      optionId: option,
      name: field.options.find(({ id }) => id === option)?.name,
      updatedAt: at,
      field: fieldNode(project, field),
    };
  };
  return {
    __typename: "ProjectV2Item",
    id: nodeId("PVTI", project.id, item.id),
    isArchived: false,
    project: () => projectNode(scope, project),
    content: () => issue && scope.parents.issue(scope, issue),
    fieldValues: listField(() => filled, valueNode),
    fieldValueByName: ({ name }: { name: string }) =>
      filled.filter((field) => sameName(field.name, name)).map(valueNode)[0],
  };
}

function fieldNode(project: Project, { id, name, options }: Field): GraphNode {
  return {
    __typename: "ProjectV2SingleSelectField",
    id: nodeId("PVTSSF", project.id, id),
    name,
    dataType: "SINGLE_SELECT",
    options,
  };
}
