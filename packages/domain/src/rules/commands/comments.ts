import { z } from "zod";
import { BodyEdit } from "../body/body-edit";
import { defineCommand, expectAbsent, expectPresent, pull, root } from "./define";
import { IssueNumber, Name } from "./fields";

const Message = z.object({ marker: Name, body: z.string().min(1), about: Name });

/** `edits` is set for a progress comment, which stands in for the body: they are what this write changes in it. */
const IssueMessage = Message.extend({ edits: z.array(BodyEdit).optional() });

export const comment = defineCommand({
  kind: "github.comment",
  input: IssueMessage.extend({ issue: IssueNumber }),
  describe: ({ issue, about }) => `Comment on #${issue}: ${about}`,
  risk: ({ edits }, policy) => (edits ? policy.risk.edit : policy.risk.comment),
  predict:
    ({ marker }) =>
    (tree) =>
      expectPresent(root(tree), "markers", [marker]),
});

export const editComment = defineCommand({
  kind: "github.editComment",
  input: IssueMessage.extend({ commentId: Name }),
  describe: ({ about }) => `Edit our comment: ${about}`,
  risk: ({ edits }, policy) => (edits ? policy.risk.edit : policy.risk.comment),
  predict:
    ({ marker }) =>
    (tree) =>
      expectPresent(root(tree), "markers", [marker]),
});

export const commentOnDiscussion = defineCommand({
  kind: "github.commentOnDiscussion",
  input: Message.extend({ nodeId: Name, replyTo: Name.nullable() }),
  describe: ({ about }) => `Comment on the discussion: ${about}`,
  needs: () => "discussions",
  risk: (_, policy) => policy.risk.comment,
  predict:
    ({ marker }) =>
    (tree) =>
      expectPresent(root(tree), "markers", [marker]),
});

export const replyToThread = defineCommand({
  kind: "github.replyToThread",
  input: Message.extend({ threadId: Name }),
  describe: ({ about }) => `Reply to the review thread on ${about}`,
  needs: () => "threads",
  risk: (_, policy) => policy.risk.comment,
  predict:
    ({ marker }) =>
    (tree) => {
      (pull(tree).markers ??= []).push(marker);
    },
});

export const deleteComment = defineCommand({
  kind: "github.deleteComment",
  /** `marker` is the name that the tree gives to this copy. */
  input: z.object({ commentId: Name, marker: Name, on: z.enum(["issue", "discussion", "thread"]) }),
  describe: () => "Delete a second copy of one of our comments",
  risk: (_, policy) => policy.risk.comment,
  predict:
    ({ marker }) =>
    (tree) =>
      expectAbsent(root(tree), "markers", [marker]),
});

export const react = defineCommand({
  kind: "github.react",
  input: z.object({ subjectId: Name, to: Name }),
  describe: ({ to }) => `React to ${to}`,
  risk: (_, policy) => policy.risk.comment,
  predict:
    ({ subjectId }) =>
    (tree) => {
      (root(tree).reactions ??= []).push(subjectId);
    },
  isOptional: true,
});
