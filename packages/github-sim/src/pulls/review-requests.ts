import { findLogin, hasRole } from "../accounts/users";
import { recordEvent } from "../issues/lookup";
import { fullName, repoOf } from "../repos/lookup";
import type { Pull } from "../state/records";
import { Refusal } from "../state/refusal";
import { sameName, type Scope } from "../state/scope";
import { userView } from "../views/user";
import { announceIssue } from "../webhooks/announce";
import { codeOwners } from "./code-owners";

export function requestReviewers(scope: Scope, issue: Pull, names: string[]): void {
  const repo = repoOf(scope, issue);
  for (const name of names) {
    const login = findLogin(scope, name);
    if (sameName(name, issue.author))
      throw new Refusal(422, "Review cannot be requested from pull request author.");
    if (!login || !hasRole(scope, repo, "read", login)) {
      throw new Refusal(
        422,
        `Reviews may only be requested from collaborators. One or more of the users or teams you specified is not a collaborator of the ${fullName(repo)} repository.`,
      );
    }
    request(scope, issue, login, false);
  }
}

export function withdrawRequests(scope: Scope, issue: Pull, names: string[]): void {
  for (const { login } of issue.pull.reviewRequests) {
    if (!names.some((name) => sameName(name, login))) continue;
    issue.pull.reviewRequests = issue.pull.reviewRequests.filter((other) => other.login !== login);
    recordRequestEvent(scope, issue, "review_request_removed", login);
  }
}

/** Owners are not asked about a draft. */
export function requestCodeOwners(scope: Scope, issue: Pull): void {
  if (issue.pull.draft) return;
  for (const login of new Set(codeOwners(scope, issue).flat())) {
    if (!issue.pull.reviews.some((review) => review.author === login)) request(scope, issue, login, true);
  }
}

function request(scope: Scope, issue: Pull, login: string, asCodeOwner: boolean): void {
  if (issue.pull.reviewRequests.some((other) => other.login === login)) return;
  issue.pull.reviewRequests.push({ login, asCodeOwner });
  recordRequestEvent(scope, issue, "review_requested", login);
}

function recordRequestEvent(
  scope: Scope,
  issue: Pull,
  event: "review_requested" | "review_request_removed",
  login: string,
): void {
  recordEvent(scope, issue, { event, login });
  announceIssue(scope, issue, event, () => ({ requested_reviewer: userView(scope, login) }));
}
