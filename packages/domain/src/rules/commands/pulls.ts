import { z } from "zod";
import { defineCommand, pull, root } from "./define";
import { IssueNumber, Name, Names } from "./fields";

export const openPull = defineCommand({
  kind: "github.openPull",
  input: z.object({ head: Name, base: Name, title: Name, body: z.string(), draft: z.boolean() }),
  describe: ({ head, base, draft }) =>
    `Open a ${draft ? "draft " : ""}pull request from ${head} into ${base}`,
  needs: ({ draft }) => (draft ? "drafts" : null),
  risk: (_, policy) => policy.risk.openPull,
  predict:
    ({ base }) =>
    (tree) => {
      root(tree).hasPR = true;
      Object.assign(pull(tree), { state: "open", base });
    },
  undo: ({ head }) => [{ kind: "github.closePull", head, losesWork: true }],
});

export const closePull = defineCommand({
  kind: "github.closePull",
  /** By branch, since the undo of opening one is planned before it has a number. */
  input: z.object({ head: Name, losesWork: z.boolean() }),
  describe: ({ head }) => `Close the pull request from ${head}`,
  risk: ({ losesWork }, policy) => (losesWork ? policy.risk.closePull : "safe"),
  predict: () => (tree) => {
    (root(tree).absent ??= {}).hasPR = true;
  },
});

export const describePull = defineCommand({
  kind: "github.describePull",
  /** Only our block is taken from `body`. It goes into the description as that is when written. */
  input: z.object({ pull: IssueNumber, marker: Name, body: z.string(), title: Name.optional() }),
  describe: ({ pull, title }) => `Bring the ${title ? "title and " : ""}description of #${pull} up to date`,
  risk: (_, policy) => policy.risk.edit,
  predict:
    ({ marker }) =>
    (tree) => {
      (pull(tree).markers ??= []).push(marker);
    },
});

export const setDraft = defineCommand({
  kind: "github.setDraft",
  input: z.object({ pull: IssueNumber, nodeId: Name, draft: z.boolean() }),
  describe: ({ pull, draft }) => (draft ? `Turn #${pull} into a draft` : `Mark #${pull} ready for review`),
  needs: () => "drafts",
  risk: (_, policy) => policy.risk.label,
  predict:
    ({ draft }) =>
    (tree) => {
      pull(tree).isDraft = draft;
    },
  undo: (input) => [{ ...input, kind: "github.setDraft", draft: !input.draft }],
});

export const requestReviews = defineCommand({
  kind: "github.requestReviews",
  input: z.object({ pull: IssueNumber, reviewers: Names }),
  describe: ({ pull, reviewers }) => `Ask ${reviewers.join(", ")} to review #${pull}`,
  risk: (_, policy) => policy.risk.label,
  predict:
    ({ reviewers }) =>
    (tree) => {
      (pull(tree).reviewers ??= []).push(...reviewers);
    },
  undo: (input) => [{ ...input, kind: "github.withdrawReviews" }],
  isOptional: true,
});

export const withdrawReviews = defineCommand({
  kind: "github.withdrawReviews",
  input: requestReviews.input,
  describe: ({ pull, reviewers }) => `Stop asking ${reviewers.join(", ")} to review #${pull}`,
  risk: (_, policy) => policy.risk.label,
  predict:
    ({ reviewers }) =>
    (tree) => {
      (pull(tree).absent ??= {}).reviewers = reviewers;
    },
  undo: (input) => [{ ...input, kind: "github.requestReviews" }],
});

export const rerunChecks = defineCommand({
  kind: "github.rerunChecks",
  input: z.object({ runId: Name, checkIds: Names, names: Names }),
  describe: ({ names }) => `Run ${names.join(", ")} again`,
  needs: () => "rerun",
  risk: (_, policy) => policy.risk.run,
  predict:
    ({ checkIds }) =>
    (tree) => {
      ((pull(tree).absent ??= {}).checkIds ??= []).push(...checkIds);
    },
  isOptional: true,
});
