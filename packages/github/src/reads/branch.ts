import type { Branch, Commit } from "@checkweigh/domain";
import { z } from "zod";
import { nodesOf } from "../graphql/client";
import { CommitNode, listOf } from "../graphql/nodes";

export const BranchNode = z.object({
  ref: z.object({ target: CommitNode.extend({ history: listOf(CommitNode) }) }).nullable(),
  targeting: listOf(z.object({ number: z.number() })),
});

export function toBranch(name: string, { ref, targeting }: z.infer<typeof BranchNode>): Branch | null {
  if (!ref) return null;
  const branch = { name, head: toCommit(ref.target), recent: nodesOf(ref.target.history).map(toCommit) };
  return nodesOf(targeting).length > 0 ? { ...branch, isTargeted: true } : branch;
}

function toCommit({ oid, tree, parents }: CommitNode): Commit {
  return { sha: oid, tree: tree.oid, parents: nodesOf(parents).map((parent) => parent.oid) };
}
