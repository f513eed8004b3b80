import { resolve } from "node:path";
import { gitSync } from "../git/process";
import { openPulls, touch } from "../issues/lookup";
import type { Repo } from "../state/records";
import { found, invalid, Refusal } from "../state/refusal";
import { sameName, settingsOf, timestamp, type Scope } from "../state/scope";
import { installationView, repoSummary } from "../views/app";
import { announce } from "../webhooks/announce";
import { commitFiles, type Files } from "./commits";
import { branchSha, findRepo, fullName, listRefs } from "./lookup";
import { checkRefName } from "./push-rules";
import { moveRef } from "./refs";
import { storeRef } from "./store-ref";

export interface RepoOptions {
  /** `owner/name` */
  name: string;
  /** A git repository whose branches, tags and Git LFS objects are copied. */
  from?: string;
  /** Committed on the default branch, on top of `from` if both are given. */
  files?: Files;
  defaultBranch?: string;
}

export function createRepo(scope: Scope, { name, from, files, defaultBranch }: RepoOptions): Repo {
  const branch = defaultBranch ?? (from ? currentBranch(from) : "main");
  const repo = addRepo(scope, name, branch);
  const headRef = `refs/heads/${branch}`;
  const imported = from ? importRefs(scope, repo, from, headRef) : new Map<string, string>();
  for (const [ref, sha] of imported) if (ref !== headRef) storeRef(scope, repo.id, ref, sha);
  const parent = imported.get(headRef) ?? null;
  const seed = files ?? { "README.md": `# ${repo.name}\n` };
  const head =
    parent && !files
      ? parent
      : commitFiles(scope, repo, { parent, files: seed, message: "Add the first files", signed: true });
  if (settingsOf(scope).installationId) {
    announce(scope, "installation_repositories", null, () => ({
      action: "added",
      installation: installationView(scope),
      repository_selection: "all",
      repositories_added: [repoSummary(repo)],
      repositories_removed: [],
      requester: null,
    }));
  }
  moveRef(scope, repo, headRef, head);
  return repo;
}

export function forkRepo(scope: Scope, parent: Repo): Repo {
  const existing = scope.db.repos
    .all()
    .find((repo) => repo.forkOf === parent.id && repo.owner === scope.actor);
  if (existing) return existing;
  const fork = addRepo(scope, `${scope.actor}/${parent.name}`, parent.defaultBranch, parent);
  for (const { name, sha } of listRefs(scope, parent.id, "refs/heads/")) storeRef(scope, fork.id, name, sha);
  return fork;
}

export function renameRepo(scope: Scope, repo: Repo, name: string): void {
  const from = repo.name;
  if (name === from) return;
  if (!sameName(name, from)) checkRepoName(scope, `${repo.owner}/${name}`);
  scope.db.repos.set(repo.id, repo);
  repo.formerNames.push(fullName(repo));
  repo.name = name;
  announce(scope, "repository", repo, () => ({
    action: "renamed",
    changes: { repository: { name: { from } } },
  }));
}

export function setDefaultBranch(scope: Scope, repo: Repo, branch: string): void {
  const from = repo.defaultBranch;
  if (branch === from) return;
  if (!branchSha(scope, repo.id, branch))
    throw invalid("Repository", { field: "default_branch", message: `The branch ${branch} was not found.` });
  scope.db.repos.set(repo.id, repo).defaultBranch = branch;
  scope.afterCommit({ kind: "head", repoId: repo.id, branch });
  announce(scope, "repository", repo, () => ({ action: "edited", changes: { default_branch: { from } } }));
}

/** Pull requests into the branch follow it; those from it are closed. */
export function renameBranch(scope: Scope, repo: Repo, from: string, to: string): void {
  const sha = found(branchSha(scope, repo.id, from), "Branch not found");
  if (branchSha(scope, repo.id, to)) throw new Refusal(422, "New branch already exists");
  checkRefName(scope, repo, `refs/heads/${to}`);
  storeRef(scope, repo.id, `refs/heads/${to}`, sha);
  for (const issue of openPulls(scope)) {
    if (issue.repoId === repo.id && issue.pull.base === from) touch(scope, issue).pull.base = to;
  }
  if (repo.rules?.branch === from) scope.db.repos.set(repo.id, repo).rules = { ...repo.rules, branch: to };
  if (repo.defaultBranch === from) setDefaultBranch(scope, repo, to);
  moveRef(scope, repo, `refs/heads/${from}`, null);
}

function checkRepoName(scope: Scope, name: string): void {
  if (!/^[\w-]+\/(?!\.+$)[\w.-]+$/.test(name))
    throw new Refusal(422, `"${name}" is not a repository name: write it as owner/name.`);
  const existing = findRepo(scope, name);
  if (existing && sameName(fullName(existing), name))
    throw new Refusal(422, `The repository ${name} already exists.`);
}

function addRepo(scope: Scope, ownerAndName: string, defaultBranch: string, parent?: Repo): Repo {
  checkRepoName(scope, ownerAndName);
  const [owner = "", name = ""] = ownerAndName.split("/");
  const id = scope.db.nextId();
  const repo = scope.db.repos.set(id, {
    id,
    owner,
    name,
    defaultBranch,
    formerNames: [],
    forkOf: parent?.id,
    description: null,
    mergeMethods: ["merge", "squash", "rebase"],
    deleteBranchOnMerge: false,
    labels: [],
    rules: null,
    queueHeld: false,
    createdAt: timestamp(),
  });
  checkRefName(scope, repo, `refs/heads/${defaultBranch}`);
  scope.git(id).create(defaultBranch, parent && scope.git(parent.id));
  return repo;
}

function currentBranch(source: string): string {
  const { status, stdout } = gitSync(["-C", source, "symbolic-ref", "-q", "--short", "HEAD"], [0, 1, 128]);
  if (status === 128) throw new Error(`${source} is not a git repository. Run "git init" there and commit.`);
  return String(stdout).trim() || "main";
}

function importRefs(scope: Scope, repo: Repo, source: string, headRef: string): Map<string, string> {
  const store = scope.git(repo.id);
  const [commit] = String(
    gitSync(["-C", source, "rev-parse", "-q", "--verify", "HEAD"], [0, 1, 128]).stdout,
  ).split("\n");
  if (!commit)
    throw new Error(`${source} is not a git repository with a commit. Commit something there first.`);
  if (String(gitSync(["-C", source, "rev-parse", "--is-shallow-repository"]).stdout).startsWith("true")) {
    throw new Error(
      `${source} is a shallow clone, which GitHub would refuse too. Run "git fetch --unshallow" there.`,
    );
  }
  store.run([
    "fetch",
    "--quiet",
    resolve(source),
    "HEAD",
    "+refs/heads/*:refs/heads/*",
    "+refs/tags/*:refs/tags/*",
  ]);
  store.lfs.copyFrom(source);
  const lines = String(store.run(["for-each-ref", "--format=%(objectname) %(refname)"]).stdout)
    .split("\n")
    .filter(Boolean);
  return new Map([
    [headRef, commit],
    ...lines.map((line): [string, string] => [line.slice(41), line.slice(0, 40)]),
  ]);
}
