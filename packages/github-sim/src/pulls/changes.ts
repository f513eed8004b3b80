import type { FileChange } from "../git/differ";
import { branchSha } from "../repos/lookup";
import type { Pull, ReviewThread } from "../state/records";
import type { Scope } from "../state/scope";

export function baseTip(scope: Scope, { repoId, state, pull }: Pull): string {
  return (state === "open" ? branchSha(scope, repoId, pull.base) : null) ?? pull.baseSha;
}

export function pullCommits(scope: Scope, issue: Pull): string[] {
  return scope.git(issue.repoId).history.range(baseTip(scope, issue), issue.pull.headSha);
}

export function pullFiles(scope: Scope, issue: Pull): FileChange[] {
  return scope.git(issue.repoId).differ.changes(baseTip(scope, issue), issue.pull.headSha);
}

/** The tree that merging would give, or null on a conflict. */
export function mergedTree(scope: Scope, issue: Pull): string | null {
  return scope.git(issue.repoId).differ.mergedTree(baseTip(scope, issue), issue.pull.headSha);
}

export function isBehind(scope: Scope, issue: Pull): boolean {
  return !scope.git(issue.repoId).history.contains(issue.pull.headSha, baseTip(scope, issue));
}

/** A thread is outdated once its file has changed. GitHub looks at its lines alone. */
export function isOutdated(scope: Scope, issue: Pull, thread: ReviewThread): boolean {
  const store = scope.git(issue.repoId);
  return store.entry(thread.sha, thread.path)?.sha !== store.entry(issue.pull.headSha, thread.path)?.sha;
}
