import type { Identity, TreeEntry } from "../git/objects";
import { GITHUB_SIGNATURE, loginOf } from "../repos/commits";
import { resolveCommit } from "../repos/lookup";
import { nodeId } from "../state/node-id";
import type { Repo } from "../state/records";
import { pageUrlOf } from "../views/repo";
import { accountNode } from "./account";
import { rollupNode, suiteNodes } from "./checks";
import { listField, type GraphNode } from "./connection";
import type { GraphScope } from "./graph-scope";

const HEADLINE_LENGTH = 70;

/** `REVISION` or `REVISION:PATH`. */
export function objectNode(scope: GraphScope, repo: Repo, expression: string): GraphNode | null {
  const [revision = "", ...path] = expression.split(":");
  const sha = resolveCommit(scope, repo, revision);
  if (!sha) return null;
  if (path.length === 0) return commitNode(scope, repo, sha);
  const entry = scope.git(repo.id).entry(sha, path.join(":"));
  return entry ? entryObject(scope, repo, entry) : null;
}

export function commitNode(scope: GraphScope, repo: Repo, sha: string): GraphNode {
  const store = scope.git(repo.id);
  const { tree, parents, message, author, committer, signature } = store.commit(sha);
  const [subject = "", ...rest] = message.split("\n");
  const commits = (list: () => string[]) => listField(list, (other) => commitNode(scope, repo, other));
  return {
    __typename: "Commit",
    id: () => nodeId("C", repo.id, sha),
    oid: sha,
    abbreviatedOid: sha.slice(0, 7),
    url: () => `${pageUrlOf(scope, repo)}/commit/${sha}`,
    message,
    messageHeadline: subject.length > HEADLINE_LENGTH ? `${subject.slice(0, HEADLINE_LENGTH - 1)}…` : subject,
    messageBody: () => rest.join("\n").trim(),
    authoredDate: author.date,
    committedDate: committer.date,
    author: () => gitActor(scope, author),
    committer: () => gitActor(scope, committer),
    tree: () => entryObject(scope, repo, { type: "tree", sha: tree }),
    parents: commits(() => parents),
    history: commits(() => store.history.range(null, sha).toReversed()),
    signature: signature && {
      __typename: signature.includes("SSH") ? "SshSignature" : "GpgSignature",
      signature,
      isValid: true,
      state: "VALID",
      wasSignedByGitHub: signature === GITHUB_SIGNATURE,
    },
    statusCheckRollup: () => rollupNode(scope, repo, sha),
    checkSuites: listField(
      () => suiteNodes(scope, repo, sha),
      (suite) => suite,
    ),
  };
}

function gitActor(scope: GraphScope, identity: Identity): GraphNode {
  const login = loginOf(scope, identity);
  return { ...identity, user: login && { ...accountNode(scope, login), login } };
}

function entryObject(
  scope: GraphScope,
  repo: Repo,
  { type, sha }: Pick<TreeEntry, "type" | "sha">,
): GraphNode | null {
  const store = scope.git(repo.id);
  if (type === "commit") return null;
  if (type === "tree") {
    const entries = () =>
      store.tree(sha).map((entry) => ({
        name: entry.name,
        type: entry.type,
        oid: entry.sha,
        mode: parseInt(entry.mode, 8),
        object: () => entryObject(scope, repo, entry),
      }));
    return { __typename: "Tree", oid: sha, entries };
  }
  const content = store.content(sha);
  const isBinary = content.includes(0);
  return {
    __typename: "Blob",
    oid: sha,
    byteSize: content.length,
    isBinary,
    isTruncated: false,
    text: isBinary ? null : content.toString(),
  };
}
