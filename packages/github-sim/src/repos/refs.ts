import { requestCi } from "../checks/requests";
import { closeReferenced } from "../issues/closing-keywords";
import { followBranch } from "../pulls/follow-branch";
import type { Repo } from "../state/records";
import type { Scope } from "../state/scope";
import { pushPayload } from "../views/commit";
import { announce } from "../webhooks/announce";
import { branchOf, refSha } from "./lookup";
import { checkPush } from "./push-rules";
import { storeRef } from "./store-ref";

/** Moves a ref past any rule, with all that follows from a push. */
export function moveRef(scope: Scope, repo: Repo, name: string, sha: string | null): void {
  const before = refSha(scope, repo.id, name);
  if (before === sha) return;
  storeRef(scope, repo.id, name, sha);
  const branch = branchOf(name);
  if (!branch) return;
  announce(scope, "push", repo, () => pushPayload(scope, repo, name, before, sha));
  followBranch(scope, repo, branch, sha);
  if (!sha) return;
  if (before && branch === repo.defaultBranch) {
    const store = scope.git(repo.id);
    for (const commit of store.history.range(before, sha))
      closeReferenced(scope, repo, store.commit(commit).message, { sha: commit });
  }
  if (!repo.forkOf) requestCi(scope, repo.id, sha, branch);
}

export function pushRef(
  scope: Scope,
  repo: Repo,
  name: string,
  sha: string | null,
  options = { force: false },
): void {
  checkPush(scope, repo, name, sha, options);
  moveRef(scope, repo, name, sha);
}
