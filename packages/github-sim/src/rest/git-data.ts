import { z } from "zod";
import { isApp, requireRole } from "../accounts/users";
import { editTree } from "../git/edit-tree";
import { entryType } from "../git/objects";
import { GITHUB_SIGNATURE, githubIdentity, identityOf } from "../repos/commits";
import { listRefs, refSha, resolveCommit } from "../repos/lookup";
import { pushRef } from "../repos/refs";
import { nodeId } from "../state/node-id";
import { found, Refusal } from "../state/refusal";
import { timestamp } from "../state/scope";
import { gitCommitView } from "../views/commit";
import { apiUrlOf } from "../views/repo";
import { created, noContent, ok, type RepoCall, type Routes } from "./route";

const Identity = z.object({
  name: z.string(),
  email: z.string(),
  date: z.iso.datetime({ offset: true }).default(() => timestamp()),
});
const NewCommit = z.object({
  message: z.string(),
  tree: z.string(),
  parents: z.array(z.string()).default([]),
  author: Identity.optional(),
  committer: Identity.optional(),
  signature: z.string().optional(),
});
const NewTree = z.object({
  base_tree: z.string().optional(),
  tree: z.array(
    z.object({
      path: z.string(),
      mode: z.enum(["100644", "100755", "040000", "160000", "120000"]),
      sha: z.string().nullish(),
      content: z.string().optional(),
    }),
  ),
});
const NewBlob = z.object({ content: z.string(), encoding: z.enum(["utf-8", "base64"]).default("utf-8") });

export const gitDataRoutes: Routes = {
  "GET /git/ref/{ref+}": (call) => ok(refView(call, `refs/${call.param("ref")}`)),
  "GET /git/matching-refs/{ref+}": (call) =>
    ok(
      listRefs(call.scope, call.repo.id, `refs/${call.param("ref")}`).map(({ name }) => refView(call, name)),
    ),
  "POST /git/refs": (call) => {
    const { ref, sha } = call.body(z.object({ ref: z.string(), sha: z.string() }));
    if (refSha(call.scope, call.repo.id, ref)) throw new Refusal(422, "Reference already exists");
    pushRef(call.scope, call.repo, ref, sha);
    return created(refView(call, ref));
  },
  "PATCH /git/refs/{ref+}": (call) => {
    const { sha, force } = call.body(z.object({ sha: z.string(), force: z.boolean().default(false) }));
    pushRef(call.scope, call.repo, existingRef(call), sha, { force });
    return ok(refView(call, existingRef(call)));
  },
  "DELETE /git/refs/{ref+}": (call) => {
    pushRef(call.scope, call.repo, existingRef(call), null);
    return noContent;
  },
  "POST /git/blobs": (call) => {
    const { content, encoding } = call.body(NewBlob);
    const sha = writable(call).writeBlob(Buffer.from(content, encoding));
    return created({ sha, url: objectUrl(call, "blob", sha) });
  },
  "GET /git/blobs/{file_sha}": (call) => {
    const sha = objectOf(call, "blob", call.param("file_sha"), 404);
    const content = call.scope.git(call.repo.id).content(sha);
    return ok({
      sha,
      node_id: nodeId("B", call.repo.id, sha),
      url: objectUrl(call, "blob", sha),
      size: content.length,
      content: content.toString("base64"),
      encoding: "base64",
    });
  },
  "POST /git/trees": (call) => {
    const store = writable(call);
    const { base_tree, tree } = call.body(NewTree);
    const edits = tree.map(({ path, mode, sha, content }) => {
      if ((sha === undefined) === (content === undefined))
        throw new Refusal(422, `Must supply either tree.sha or tree.content for ${path}`);
      if (content !== undefined) return { path, mode, sha: store.writeBlob(content) };
      const isSubmodule = mode === "160000" && /^[0-9a-f]{40}$/.test(sha ?? "");
      return {
        path,
        mode,
        sha: sha && !isSubmodule ? objectOf(call, entryType(mode), sha, 422) : (sha ?? null),
      };
    });
    return created(treeView(call, editTree(store, base_tree ? treeOf(call, base_tree, 422) : null, edits)));
  },
  "GET /git/trees/{tree_sha+}": (call) => ok(treeView(call, treeOf(call, call.param("tree_sha"), 404))),
  "POST /git/commits": (call) => {
    const { scope, repo } = call;
    const { message, tree, parents, author, committer, signature } = call.body(NewCommit);
    // GitHub signs for an App only if the request names no author, committer or signature.
    const isSignedByGitHub = isApp(scope) && !author && !committer && !signature;
    const sha = writable(call).writeCommit({
      message,
      tree: objectOf(call, "tree", tree, 422),
      parents: parents.map((parent) => objectOf(call, "commit", parent, 422)),
      author: author ?? identityOf(scope.actor),
      committer: isSignedByGitHub ? githubIdentity() : (committer ?? author ?? identityOf(scope.actor)),
      signature: isSignedByGitHub ? GITHUB_SIGNATURE : (signature ?? null),
    });
    return created(gitCommitView(scope, repo, sha));
  },
  "GET /git/commits/{commit_sha}": (call) =>
    ok(gitCommitView(call.scope, call.repo, objectOf(call, "commit", call.param("commit_sha"), 404))),
};

function writable({ scope, repo }: RepoCall) {
  requireRole(scope, repo, "write");
  return scope.git(repo.id);
}

function objectOf({ scope, repo }: RepoCall, type: string, sha: string, status: number): string {
  if (scope.git(repo.id).typeOf(sha) !== type)
    throw new Refusal(status, status === 404 ? "Not Found" : `${sha} is not a valid ${type}`);
  return sha;
}

function treeOf(call: RepoCall, name: string, status: number): string {
  const commit = resolveCommit(call.scope, call.repo, name);
  return commit ? call.scope.git(call.repo.id).commit(commit).tree : objectOf(call, "tree", name, status);
}

function objectUrl({ scope, repo }: RepoCall, type: string, sha: string): string {
  return `${apiUrlOf(scope, repo)}/git/${type}s/${sha}`;
}

function existingRef({ scope, repo, param }: RepoCall): string {
  const name = `refs/${param("ref")}`;
  if (!refSha(scope, repo.id, name)) throw new Refusal(422, "Reference does not exist");
  return name;
}

function refView(call: RepoCall, ref: string): object {
  const { scope, repo } = call;
  const sha = found(refSha(scope, repo.id, ref));
  const type = found(scope.git(repo.id).typeOf(sha));
  return {
    ref,
    node_id: nodeId("REF", repo.id, ref),
    url: `${apiUrlOf(scope, repo)}/git/${encodeURI(ref)}`,
    object: { type, sha, url: objectUrl(call, type, sha) },
  };
}

function treeView(call: RepoCall, root: string): object {
  const store = call.scope.git(call.repo.id);
  const entries = (tree: string, prefix: string): object[] =>
    store
      .tree(tree)
      .flatMap(({ name, mode, type, sha }) => [
        { path: prefix + name, mode, type, sha, url: objectUrl(call, type, sha) },
        ...(type === "tree" && call.query.recursive !== undefined ? entries(sha, `${prefix}${name}/`) : []),
      ]);
  return { sha: root, url: objectUrl(call, "tree", root), tree: entries(root, ""), truncated: false };
}
