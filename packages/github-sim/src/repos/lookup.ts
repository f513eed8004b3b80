import type { Ref, Repo, Rules } from "../state/records";
import { found } from "../state/refusal";
import { sameName, type Scope } from "../state/scope";

export function fullName(repo: Repo): string {
  return `${repo.owner}/${repo.name}`;
}

/** A renamed repository still answers to its former names. */
export function findRepo({ db }: Pick<Scope, "db">, name: string): Repo | undefined {
  const repos = db.repos.all();
  return (
    repos.find((repo) => sameName(fullName(repo), name)) ??
    repos.find((repo) => repo.formerNames.some((former) => sameName(former, name)))
  );
}

export function repoOf({ db }: Pick<Scope, "db">, { repoId }: { repoId: number }): Repo {
  return found(db.repos.get(repoId));
}

export function refKey(repoId: number, name: string): string {
  return `${repoId}:${name}`;
}

export function refSha({ db }: Scope, repoId: number, name: string): string | null {
  return db.refs.get(refKey(repoId, name))?.sha ?? null;
}

export function branchSha(scope: Scope, repoId: number, branch: string): string | null {
  return refSha(scope, repoId, `refs/heads/${branch}`);
}

export function branchOf(refName: string): string | null {
  return refName.startsWith("refs/heads/") ? refName.slice("refs/heads/".length) : null;
}

export function listRefs({ db }: Scope, repoId: number, prefix = "refs/"): Ref[] {
  return db.refs
    .all()
    .filter((ref) => ref.repoId === repoId && ref.name.startsWith(prefix))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function findRef(scope: Scope, repo: Repo, name: string): Ref | undefined {
  const short = name === "HEAD" ? repo.defaultBranch : name;
  return ["", "refs/", "refs/heads/", "refs/tags/"]
    .map((prefix) => scope.db.refs.get(refKey(repo.id, prefix + short)))
    .find(Boolean);
}

/** The commit that a branch, tag, ref or hash names. */
export function resolveCommit(scope: Scope, repo: Repo, name: string): string | undefined {
  const store = scope.git(repo.id);
  const isAbbreviation = /^[0-9a-f]{7,39}$/.test(name);
  const named =
    findRef(scope, repo, name)?.sha ??
    (isAbbreviation
      ? String(store.run(["rev-parse", "-q", "--verify", name], [0, 1, 128]).stdout).trim()
      : name);
  const sha = store.peel(named);
  return store.typeOf(sha) === "commit" ? sha : undefined;
}

function protectedBranch(repo: Repo): string | null {
  return repo.rules && (repo.rules.branch ?? repo.defaultBranch);
}

export function rulesFor(repo: Repo, branch: string | null): Rules | null {
  return protectedBranch(repo) === branch ? repo.rules : null;
}

export function requiresPull(rules: Rules): boolean {
  return Boolean(
    rules.requiredReviews !== undefined ||
    rules.requireCodeOwnerReviews ||
    rules.conversationResolution ||
    rules.mergeQueue,
  );
}
