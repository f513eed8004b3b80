import { requireRole } from "../accounts/users";
import { unmetChecks } from "../checks/results";
import { openPulls } from "../issues/lookup";
import type { Repo, Rules } from "../state/records";
import { Refusal } from "../state/refusal";
import type { Scope } from "../state/scope";
import { branchOf, listRefs, refSha, requiresPull, rulesFor } from "./lookup";

const MALFORMED_REF = /[^!-~\u0080-\uffff]|[~^:?*[\\]|\.\.|@\{|\/[./]|[./]$|\.lock(\/|$)/;

export function checkRefName(scope: Scope, repo: Repo, name: string): void {
  if (!/^refs\/[^/]+\/./.test(name) || MALFORMED_REF.test(name))
    throw new Refusal(422, `${name} is not a valid ref name.`);
  if (name.startsWith("refs/pull/")) throw new Refusal(422, "deny updating a hidden ref");
  const clash = listRefs(scope, repo.id).find(
    (ref) => ref.name.startsWith(`${name}/`) || name.startsWith(`${ref.name}/`),
  );
  if (clash) throw new Refusal(422, `cannot lock ref '${name}': '${clash.name}' exists`);
}

/** Refuses what the actor may not do to a ref, by git or by the API. A null `sha` deletes it. */
export function checkPush(
  scope: Scope,
  repo: Repo,
  name: string,
  sha: string | null,
  { force }: { force: boolean },
): void {
  requireRole(scope, repo, "write");
  checkRefName(scope, repo, name);
  const store = scope.git(repo.id);
  const before = refSha(scope, repo.id, name);
  const branch = branchOf(name);
  if (sha && !(branch ? store.typeOf(sha) === "commit" : store.typeOf(sha)))
    throw new Refusal(422, "Object does not exist");
  if (!branch || before === sha) return;
  if (!sha && branch === repo.defaultBranch) throw new Refusal(422, "Cannot delete the default branch");
  const rewrites = before && sha && !store.history.contains(sha, before);
  if (rewrites && !force) throw new Refusal(422, "Update is not a fast forward");
  if (
    openPulls(scope).some(({ pull }) => pull.queued && pull.headRepoId === repo.id && pull.head === branch)
  ) {
    throw violation(
      name,
      "A pull request for this branch has been added to a merge queue. Branches that are queued for merging cannot be updated.",
    );
  }
  const rules = rulesFor(repo, branch);
  if (!rules) return;
  if (!sha) throw violation(name, "Cannot delete this branch.");
  if (rewrites) throw violation(name, "Cannot force-push to this branch.");
  const broken = brokenRule(scope, repo, rules, before, sha);
  if (broken) throw violation(name, broken);
}

export function hasUnsignedCommits(scope: Scope, repo: Repo, base: string | null, head: string): boolean {
  const store = scope.git(repo.id);
  return store.history.range(base, head).some((sha) => !store.commit(sha).signature);
}

function brokenRule(
  scope: Scope,
  repo: Repo,
  rules: Rules,
  before: string | null,
  sha: string,
): string | undefined {
  if (rules.onlyUpdatedBy && !rules.onlyUpdatedBy.includes(scope.actor))
    return "Cannot update this protected ref.";
  if (requiresPull(rules)) return "Changes must be made through a pull request.";
  if (rules.signedCommits && hasUnsignedCommits(scope, repo, before, sha))
    return "Commits must have verified signatures.";
  return unmetChecks(scope, repo.id, sha, rules.requiredChecks ?? [])[0];
}

function violation(ref: string, reason: string): Refusal {
  return new Refusal(422, `Repository rule violations found for ${ref}: ${reason}`);
}
