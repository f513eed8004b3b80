import { z } from "zod";
import { RISKS } from "../risk/risk";
import { defineCommand, pull, root } from "./define";
import { IssueNumber, Name, Sha, short } from "./fields";

/** `graded` is the risk that the policy's merge rules give this very diff. */
const Merge = z.object({ pull: IssueNumber, sha: Sha, base: Name, graded: z.enum(RISKS) });

export const merge = defineCommand({
  kind: "github.merge",
  input: Merge.extend({ method: z.enum(["squash", "merge", "rebase"]) }),
  describe: ({ pull, sha, base, method }) => `Merge #${pull} at ${short(sha)} into ${base} (${method})`,
  risk: ({ graded }) => graded,
  predict:
    ({ sha, base }) =>
    (tree) => {
      Object.assign(pull(tree), { state: "merged", headSha: sha, base, hasMergeCommit: true });
    },
});

export const enqueue = defineCommand({
  kind: "github.enqueue",
  input: Merge.extend({ nodeId: Name }),
  describe: ({ pull, sha, base }) => `Put #${pull} at ${short(sha)} in the merge queue of ${base}`,
  needs: () => "queue",
  risk: ({ graded }) => graded,
  predict:
    ({ sha }) =>
    (tree) => {
      Object.assign(pull(tree), { isQueued: true, headSha: sha });
    },
  undo: ({ pull, nodeId }) => [{ kind: "github.dequeue", pull, nodeId }],
});

export const dequeue = defineCommand({
  kind: "github.dequeue",
  input: z.object({ pull: IssueNumber, nodeId: Name }),
  describe: ({ pull }) => `Take #${pull} out of the merge queue`,
  needs: () => "queue",
  risk: () => "safe",
  predict: () => (tree) => {
    pull(tree).isQueued = false;
  },
});

export const updateBranch = defineCommand({
  kind: "github.updateBranch",
  input: z.object({ pull: IssueNumber, head: Sha, base: Name }),
  describe: ({ pull, base }) => `Merge ${base} into the branch of #${pull}`,
  risk: (_, policy) => policy.risk.push,
  predict:
    ({ head }) =>
    (tree) => {
      root(tree).head = { parent: head };
    },
});
