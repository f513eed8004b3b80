import { z } from "zod";
import { ISSUE_MARKER } from "../marks/markers";
import { defineCommand, node } from "./define";
import { IssueNumber, Name } from "./fields";

export const closeIssue = defineCommand({
  kind: "github.closeIssue",
  input: z.object({ issue: IssueNumber, as: z.enum(["completed", "notPlanned"]) }),
  describe: ({ issue, as }) => `Close #${issue} as ${as === "completed" ? "completed" : "not planned"}`,
  risk: (_, policy) => policy.risk.closeIssue,
  predict:
    ({ issue }) =>
    (tree) => {
      node(tree, issue).state = "closed";
    },
  undo: ({ issue }) => [{ kind: "github.reopenIssue", issue }],
});

export const reopenIssue = defineCommand({
  kind: "github.reopenIssue",
  input: z.object({ issue: IssueNumber }),
  describe: ({ issue }) => `Reopen #${issue}`,
  risk: (_, policy) => policy.risk.closeIssue,
  predict:
    ({ issue }) =>
    (tree) => {
      node(tree, issue).state = "open";
    },
  undo: ({ issue }) => [{ kind: "github.closeIssue", issue, as: "completed" }],
});

export const createIssue = defineCommand({
  kind: "github.createIssue",
  /** `parent` is the parent's `databaseId`. */
  input: z.object({
    marker: Name.regex(new RegExp(`^${ISSUE_MARKER.source}$`)),
    title: Name,
    body: z.string(),
    parent: Name.nullable(),
  }),
  describe: ({ title, parent }) => `File the ${parent ? "sub-issue" : "issue"} “${title}”`,
  needs: ({ parent }) => (parent ? "subIssues" : null),
  risk: (_, policy) => policy.risk.createIssue,
  predict:
    ({ marker }) =>
    (tree) => {
      (tree.subIssues ??= []).push({ marker });
    },
});

export const addBlocker = defineCommand({
  kind: "github.addBlocker",
  input: z.object({ issue: IssueNumber, blocker: IssueNumber, blockerId: Name }),
  describe: ({ issue, blocker }) => `Mark #${issue} as blocked by #${blocker}`,
  needs: () => "subIssues",
  risk: (_, policy) => policy.risk.label,
  predict:
    ({ issue, blocker }) =>
    (tree) => {
      (node(tree, issue).blockedBy ??= []).push(blocker);
    },
});
