import { isUtf8 } from "node:buffer";
import { Refused, Unavailable, type NewCommit } from "@checkweigh/engine";
import { z } from "zod";
import type { RepoClient } from "../http/repo-client";
import { readBranchHead } from "../reads/repository";
import type { Source } from "../reads/source";

const GitObject = z.object({ sha: z.string() });

const NO_COMMIT = "0".repeat(40);
const INLINE_BYTES = 100_000;

export async function moveBranch(
  { rest, graph }: Source,
  branch: string,
  from: string | null,
  to: string | null,
): Promise<void> {
  const repositoryId = (await rest.knownSummary()).node_id;
  const update = { name: `refs/heads/${branch}`, beforeOid: from ?? NO_COMMIT, afterOid: to ?? NO_COMMIT };
  try {
    await graph.mutate("updateRefs", { repositoryId, refUpdates: [{ ...update, force: true }] });
  } catch (error) {
    if (!(error instanceof Refused || (error instanceof Unavailable && error.retryAt === null))) throw error;
    // GitHub's error does not reliably say that the comparison failed, so look.
    const head = await readBranchHead(rest, branch);
    if (head === null && to === null) return;
    if (head === from || (head === to && error instanceof Unavailable)) throw error;
    throw new Refused(`Branch ${branch} is ${whereIs(head)}, and was expected to be ${whereIs(from)}.`);
  }
}

function whereIs(head: string | null): string {
  return head ? `at ${head.slice(0, 7)}` : "absent";
}

/** It names no author or committer: GitHub signs only then. */
export async function createCommit(
  rest: RepoClient,
  { parents, changes, message }: NewCommit,
): Promise<string> {
  const base = (await rest.get(`/git/commits/${parents[0]}`, z.object({ tree: GitObject }))).tree.sha;
  const entries = [];
  for (const change of changes) entries.push(await treeEntry(rest, change));
  const tree = entries.length > 0 ? await create(rest, "trees", { base_tree: base, tree: entries }) : base;
  return create(rest, "commits", { message, tree, parents });
}

async function treeEntry(
  rest: RepoClient,
  { path, mode, content, sha }: NewCommit["changes"][number],
): Promise<object> {
  const entry = { path, mode, type: mode === "160000" ? "commit" : "blob" };
  if (content === null) return { ...entry, sha: sha ?? null };
  const bytes = Buffer.from(content);
  // Text goes inside the tree, since each blob would be a paced write of its own.
  const isText = bytes.length > 0 && bytes.length <= INLINE_BYTES && isUtf8(bytes) && !bytes.includes(0);
  if (isText) return { ...entry, content: bytes.toString() };
  return {
    ...entry,
    sha: await create(rest, "blobs", { content: bytes.toString("base64"), encoding: "base64" }),
  };
}

async function create(rest: RepoClient, kind: "blobs" | "trees" | "commits", body: object): Promise<string> {
  return (await rest.write("POST", `/git/${kind}`, body, GitObject)).sha;
}
