import type { FileChange } from "../git/differ";
import { ZERO_SHA, type Identity } from "../git/objects";
import { loginOf } from "../repos/commits";
import { branchSha } from "../repos/lookup";
import { nodeId } from "../state/node-id";
import type { Repo } from "../state/records";
import type { Scope } from "../state/scope";
import { apiUrlOf, pageUrlOf } from "./repo";
import { userView } from "./user";

const MAX_PUSHED_COMMITS = 20;

export function gitCommitView(scope: Scope, repo: Repo, sha: string): object {
  const { tree, parents, author, committer, message, signature } = scope.git(repo.id).commit(sha);
  return {
    ...commitLink(scope, repo, sha, "git/commits"),
    node_id: nodeId("C", repo.id, sha),
    author,
    committer,
    message,
    tree: { sha: tree, url: `${apiUrlOf(scope, repo)}/git/trees/${tree}` },
    parents: parents.map((parent) => commitLink(scope, repo, parent, "git/commits")),
    verification: {
      verified: signature !== null,
      reason: signature ? "valid" : "unsigned",
      signature,
      payload: null,
      verified_at: signature && committer.date,
    },
  };
}

export function commitView(scope: Scope, repo: Repo, sha: string): object {
  const { parents, author, committer } = scope.git(repo.id).commit(sha);
  const account = (identity: Identity) => {
    const login = loginOf(scope, identity);
    return login ? userView(scope, login) : null;
  };
  return {
    ...commitLink(scope, repo, sha, "commits"),
    node_id: nodeId("C", repo.id, sha),
    comments_url: `${apiUrlOf(scope, repo)}/commits/${sha}/comments`,
    commit: { ...gitCommitView(scope, repo, sha), comment_count: 0 },
    author: account(author),
    committer: account(committer),
    parents: parents.map((parent) => commitLink(scope, repo, parent, "commits")),
  };
}

export function simpleCommitView(scope: Scope, repo: Repo, sha: string): object {
  const { tree, message, author, committer } = scope.git(repo.id).commit(sha);
  return { id: sha, tree_id: tree, message, timestamp: committer.date, author, committer };
}

export function fileView(
  scope: Scope,
  repo: Repo,
  commit: string,
  { path, previousPath, ...change }: FileChange,
): object {
  const encoded = encodeURI(path);
  return {
    ...change,
    filename: path,
    previous_filename: previousPath,
    changes: change.additions + change.deletions,
    blob_url: `${pageUrlOf(scope, repo)}/blob/${commit}/${encoded}`,
    raw_url: `${pageUrlOf(scope, repo)}/raw/${commit}/${encoded}`,
    contents_url: `${apiUrlOf(scope, repo)}/contents/${encoded}?ref=${commit}`,
  };
}

export function lineTotals(files: FileChange[]): { additions: number; deletions: number } {
  return {
    additions: files.reduce((sum, file) => sum + file.additions, 0),
    deletions: files.reduce((sum, file) => sum + file.deletions, 0),
  };
}

export function pushPayload(
  scope: Scope,
  repo: Repo,
  ref: string,
  before: string | null,
  after: string | null,
): object {
  const { history } = scope.git(repo.id);
  const page = pageUrlOf(scope, repo);
  const pushed = after ? history.range(before ?? branchSha(scope, repo.id, repo.defaultBranch), after) : [];
  const view = (sha: string) => ({
    ...simpleCommitView(scope, repo, sha),
    distinct: true,
    url: `${page}/commit/${sha}`,
  });
  return {
    ref,
    before: before ?? ZERO_SHA,
    after: after ?? ZERO_SHA,
    created: !before,
    deleted: !after,
    forced: Boolean(before && after && !history.contains(after, before)),
    base_ref: null,
    compare: `${page}/compare/${before ?? ZERO_SHA}...${after ?? ZERO_SHA}`,
    pusher: { name: scope.actor },
    commits: pushed.slice(-MAX_PUSHED_COMMITS).map(view),
    head_commit: after && view(after),
  };
}

function commitLink(scope: Scope, repo: Repo, sha: string, collection: string): object {
  return {
    sha,
    url: `${apiUrlOf(scope, repo)}/${collection}/${sha}`,
    html_url: `${pageUrlOf(scope, repo)}/commit/${sha}`,
  };
}
