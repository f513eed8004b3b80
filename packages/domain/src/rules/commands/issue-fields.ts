import { z } from "zod";
import { hasName } from "../../words/text/names";
import { BodyEdit } from "../body/body-edit";
import { PROJECT_STATUSES, type ExpectedBody } from "../verify/tree";
import { defineCommand, expectAbsent, expectPresent, findNode, node, root } from "./define";
import { IssueNumber, Name, Names } from "./fields";

export const addLabel = defineCommand({
  kind: "github.addLabel",
  input: z.object({ issue: IssueNumber, label: Name }),
  describe: ({ issue, label }) => `Add ${label} to #${issue}`,
  risk: (_, policy) => policy.risk.label,
  predict:
    ({ issue, label }) =>
    (tree) =>
      expectPresent(node(tree, issue), "labels", [label]),
  undo: ({ issue, label }, before) =>
    hasName(findNode(before, issue)?.labels, label) ? [] : [{ kind: "github.removeLabel", issue, label }],
});

export const removeLabel = defineCommand({
  kind: "github.removeLabel",
  input: z.object({ issue: IssueNumber, label: Name }),
  describe: ({ issue, label }) => `Remove ${label} from #${issue}`,
  risk: (_, policy) => policy.risk.label,
  predict:
    ({ issue, label }) =>
    (tree) =>
      expectAbsent(node(tree, issue), "labels", [label]),
  undo: ({ issue, label }, before) =>
    hasName(findNode(before, issue)?.labels, label) ? [{ kind: "github.addLabel", issue, label }] : [],
});

export const assign = defineCommand({
  kind: "github.assign",
  input: z.object({ issue: IssueNumber, logins: Names }),
  describe: ({ issue, logins }) => `Assign #${issue} to ${logins.join(", ")}`,
  risk: (_, policy) => policy.risk.label,
  predict:
    ({ issue, logins }) =>
    (tree) =>
      expectPresent(node(tree, issue), "assignees", logins),
  undo: (input) => [{ ...input, kind: "github.unassign" }],
  isOptional: true,
});

export const unassign = defineCommand({
  kind: "github.unassign",
  input: assign.input,
  describe: ({ issue, logins }) => `Unassign ${logins.join(", ")} from #${issue}`,
  risk: (_, policy) => policy.risk.label,
  predict:
    ({ issue, logins }) =>
    (tree) =>
      expectAbsent(node(tree, issue), "assignees", logins),
  undo: (input) => [{ ...input, kind: "github.assign" }],
});

export const setStatus = defineCommand({
  kind: "github.setStatus",
  input: z.object({ nodeId: Name, project: z.int(), field: Name, status: z.enum(PROJECT_STATUSES) }),
  describe: ({ field, status }) => `Set the project's ${field} to ${status}`,
  needs: () => "projects",
  risk: (_, policy) => policy.risk.label,
  predict:
    ({ status }) =>
    (tree) => {
      root(tree).projectStatus = status;
    },
  undo: (input, before) =>
    PROJECT_STATUSES.filter((status) => status === before.issue?.projectStatus).map((status) => ({
      ...input,
      kind: "github.setStatus",
      status,
    })),
  isOptional: true,
});

export const editBody = defineCommand({
  kind: "github.editBody",
  /** `expected` is `predictBody` of these edits, which needs the body's text and so is worked out when planned. */
  input: z.object({
    issue: IssueNumber,
    edits: z.array(BodyEdit).min(1),
    expected: z.custom<ExpectedBody>(),
  }),
  describe: ({ issue, edits }) => `In the body of #${issue}, ${edits.map(describeEdit).join("; ")}`,
  needs: () => "editHistory",
  risk: (_, policy) => policy.risk.edit,
  predict:
    ({ issue, expected }) =>
    (tree) => {
      node(tree, issue).body = expected;
    },
});

function describeEdit(edit: BodyEdit): string {
  switch (edit.kind) {
    case "history":
      return `add the history row “${edit.action}”`;
    case "tick":
      return `tick ${edit.todos.length} of the todos`;
    case "untick":
      return `untick ${edit.todos.length} of the todos`;
    case "addTodos":
      return `add ${edit.todos.length} to the todos`;
    case "note":
      return "add the agent's note";
    case "ask":
      return "add the question";
    case "answered":
      return "tick the question";
    case "section":
      return `fill in ${edit.name}`;
  }
}
