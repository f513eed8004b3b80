import { closeReferenced, prose } from "../issues/closing-keywords";
import { closeIssue } from "../issues/lifecycle";
import { recordEvent } from "../issues/lookup";
import { repoOf } from "../repos/lookup";
import type { Pull } from "../state/records";
import { timestamp, type Scope } from "../state/scope";

export function markMerged(scope: Scope, issue: Pull, sha: string, baseSha: string): void {
  const repo = repoOf(scope, issue);
  Object.assign(issue.pull, { merged: { sha, by: scope.actor, at: timestamp() }, baseSha, queued: null });
  recordEvent(scope, issue, { event: "merged", sha });
  closeIssue(scope, issue, null);
  if (issue.pull.base === repo.defaultBranch)
    closeReferenced(scope, repo, prose(issue.body), { closedByPull: issue.number });
}
