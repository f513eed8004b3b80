import { findLogin } from "../accounts/users";
import { editTree } from "../git/edit-tree";
import type { Identity } from "../git/objects";
import type { Repo } from "../state/records";
import { settingsOf, timestamp, type Scope } from "../state/scope";

/** A null content removes the file. */
export type Files = Record<string, string | Buffer | null>;

/** Marks a commit as signed by GitHub. It is not a real signature. */
export const GITHUB_SIGNATURE = "-----BEGIN PGP SIGNATURE-----\n\nsimulated\n-----END PGP SIGNATURE-----";

export function identityOf(login: string): Identity {
  return { name: login, email: `${login}@users.noreply.github.com`, date: timestamp() };
}

export function githubIdentity(): Identity {
  return { name: "GitHub", email: "noreply@github.com", date: timestamp() };
}

export function loginOf(scope: Scope, { email }: Identity): string | undefined {
  const name = /^(?:\d+\+)?(.+)@users\.noreply\.github\.com$/.exec(email)?.[1];
  return name && (name === settingsOf(scope).app?.login ? name : findLogin(scope, name));
}

export function writeCommit(
  scope: Scope,
  repo: Repo,
  commit: { tree: string; parents: string[]; message: string; signed: boolean; author?: Identity },
): string {
  return scope.git(repo.id).writeCommit({
    ...commit,
    author: commit.author ?? identityOf(scope.actor),
    committer: commit.signed ? githubIdentity() : identityOf(scope.actor),
    signature: commit.signed ? GITHUB_SIGNATURE : null,
  });
}

export function commitFiles(
  scope: Scope,
  repo: Repo,
  {
    parent,
    files,
    message,
    signed,
  }: { parent: string | null; files: Files; message: string; signed: boolean },
): string {
  const store = scope.git(repo.id);
  const edits = Object.entries(files).map(([path, content]) => ({
    path,
    mode: parent && store.entry(parent, path)?.mode === "100755" ? "100755" : "100644",
    sha: content === null ? null : store.writeBlob(content),
  }));
  const tree = editTree(store, parent && store.commit(parent).tree, edits);
  return writeCommit(scope, repo, { tree, parents: parent ? [parent] : [], message, signed });
}
