import { z } from "zod";
import { counted } from "../../words/text/counted";
import { defineCommand, root } from "./define";
import { Name, Sha, short } from "./fields";

export const createBranch = defineCommand({
  kind: "git.createBranch",
  input: z.object({ branch: Name, sha: Sha }),
  describe: ({ branch, sha }) => `Make the branch ${branch} at ${short(sha)}`,
  risk: (_, policy) => policy.risk.label,
  predict:
    ({ sha }) =>
    (tree) => {
      Object.assign(root(tree), { hasBranch: true, head: { sha } });
    },
  undo: ({ branch, sha }) => [{ kind: "git.deleteBranch", branch, sha, losesWork: false }],
});

export const deleteBranch = defineCommand({
  kind: "git.deleteBranch",
  input: z.object({ branch: Name, sha: Sha, losesWork: z.boolean() }),
  describe: ({ branch, losesWork }) => `Delete the ${losesWork ? "unmerged " : ""}branch ${branch}`,
  risk: ({ losesWork }, policy) => (losesWork ? policy.risk.deleteBranch : "safe"),
  predict: () => (tree) => {
    (root(tree).absent ??= {}).hasBranch = true;
  },
  undo: ({ branch, sha }) => [{ kind: "git.createBranch", branch, sha }],
});

export const push = defineCommand({
  kind: "git.push",
  /** `patch` names a stored blob. The commit's sha is not known beforehand if it is signed; its tree is. */
  input: z.object({
    branch: Name,
    base: Sha,
    mergeParent: Sha.nullable(),
    patch: Name,
    tree: Sha,
    message: Name,
    mustSign: z.boolean(),
    signsOff: z.boolean().optional(),
    /** A `new` branch is made by this push. One that is `theirs` is never moved back. */
    onto: z.enum(["new", "theirs"]).optional(),
  }),
  describe: ({ branch, base, mergeParent }) =>
    `Commit the agent's ${mergeParent ? "merge" : "changes"} on ${short(base)} and push to ${branch}`,
  risk: (_, policy) => policy.risk.push,
  predict: (input) => (tree) => {
    root(tree).head = { tree: input.tree, parent: input.base };
  },
  undo: ({ branch, base, tree, onto }) =>
    onto === "theirs" ? null : [{ kind: "git.unpush", branch, base, tree }],
});

export const pushTrain = defineCommand({
  kind: "git.pushTrain",
  /** One commit on `base` that holds these heads, merged in order. With `keepsHistory` they are its parents too. */
  input: z.object({
    branch: Name,
    replaces: Sha.nullable(),
    base: Sha,
    heads: z.array(Sha),
    tree: Sha,
    keepsHistory: z.boolean(),
    message: Name,
    mustSign: z.boolean(),
    signsOff: z.boolean().optional(),
  }),
  describe: ({ branch, base, heads }) =>
    `Merge ${counted(heads.length, "branch", "branches")} on ${short(base)} and push that as ${branch}`,
  risk: (_, policy) => policy.risk.push,
  predict: (input) => (tree) => {
    Object.assign(root(tree), { hasBranch: true, head: { tree: input.tree, parent: input.base } });
  },
});

export const pushRevert = defineCommand({
  kind: "git.pushRevert",
  /** One commit on `base` that undoes what changed between its ancestors `from` and `to`. */
  input: z.object({
    ...{ branch: Name, replaces: Sha.nullable(), base: Sha, from: Sha, to: Sha, tree: Sha },
    ...{ message: Name, mustSign: z.boolean(), signsOff: z.boolean().optional() },
  }),
  describe: ({ branch, base, from, to }) =>
    `Undo ${short(from)}..${short(to)} on ${short(base)} and push that as ${branch}`,
  risk: (_, policy) => policy.risk.push,
  predict: (input) => (tree) => {
    Object.assign(root(tree), { hasBranch: true, head: { tree: input.tree, parent: input.base } });
  },
});

export const unpush = defineCommand({
  kind: "git.unpush",
  input: z.object({ branch: Name, base: Sha, tree: Sha }),
  describe: ({ branch, base }) => `Move ${branch} back to ${short(base)}, if its head is still our commit`,
  risk: (_, policy) => policy.risk.rollback,
  predict:
    ({ base }) =>
    (tree) => {
      root(tree).head = { sha: base };
    },
});

export const removeWorktree = defineCommand({
  kind: "git.removeWorktree",
  input: z.object({}),
  describe: () => "Remove the worktree",
  risk: () => "safe",
  predict: () => () => undefined,
  undo: () => [],
});
