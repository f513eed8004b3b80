import { labelsOf } from "../issues/lookup";
import { baseTip, mergedTree, pullCommits, pullFiles } from "../pulls/changes";
import { mergeState } from "../pulls/mergeability";
import { repoOf } from "../repos/lookup";
import type { Pull, Repo } from "../state/records";
import type { Scope } from "../state/scope";
import { lineTotals } from "./commit";
import { conversationView, issueApiUrl, issuePageUrl, labelView } from "./issue";
import { apiUrlOf, repoView } from "./repo";
import { userView } from "./user";

export function pullApiUrl(scope: Scope, issue: Pull): string {
  return `${apiUrlOf(scope, repoOf(scope, issue))}/pulls/${issue.number}`;
}

/** Pull request ids are a range apart from issue ids, as on GitHub, so that one never stands in for the other. */
export function pullId(issue: Pull): number {
  return issue.id + 1_000_000_000;
}

export function hrefs(urls: Record<string, string>): object {
  return Object.fromEntries(Object.entries(urls).map(([name, href]) => [name, { href }]));
}

export function pullSummary(scope: Scope, issue: Pull): object {
  const { pull } = issue;
  const repo = repoOf(scope, issue);
  const [url, page] = [pullApiUrl(scope, issue), issuePageUrl(scope, issue)];
  const related = {
    issue: issueApiUrl(scope, issue),
    comments: `${issueApiUrl(scope, issue)}/comments`,
    commits: `${url}/commits`,
    review_comments: `${url}/comments`,
    review_comment: `${apiUrlOf(scope, repo)}/pulls/comments{/number}`,
    statuses: `${apiUrlOf(scope, repo)}/statuses/${pull.headSha}`,
  };
  return {
    ...conversationView(scope, issue),
    id: pullId(issue),
    reactions: undefined,
    url,
    diff_url: `${page}.diff`,
    patch_url: `${page}.patch`,
    draft: pull.draft,
    auto_merge: null,
    // Here alone GitHub's description allows no null for a label's description.
    labels: labelsOf(scope, issue).map((label) =>
      labelView(scope, repo, { ...label, description: label.description ?? "" }),
    ),
    merged_at: pull.merged?.at ?? null,
    merge_commit_sha: pull.merged?.sha ?? null,
    requested_reviewers: pull.reviewRequests.map(({ login }) => userView(scope, login)),
    requested_teams: [],
    head: sideView(scope, repoOf(scope, { repoId: pull.headRepoId }), pull.head, pull.headSha),
    base: sideView(scope, repo, pull.base, baseTip(scope, issue)),
    ...Object.fromEntries(Object.entries(related).map(([name, href]) => [`${name}_url`, href])),
    _links: hrefs({ self: url, html: page, ...related }),
  };
}

export function pullView(scope: Scope, issue: Pull): object {
  const { merged, threads } = issue.pull;
  const files = pullFiles(scope, issue);
  return {
    ...pullSummary(scope, issue),
    merged: merged !== null,
    merged_by: merged && userView(scope, merged.by),
    maintainer_can_modify: false,
    mergeable: issue.state === "open" ? mergedTree(scope, issue) !== null : null,
    mergeable_state: mergeState(scope, issue),
    comments: issue.comments.length,
    review_comments: threads.flatMap((thread) => thread.comments).length,
    commits: pullCommits(scope, issue).length,
    changed_files: files.length,
    ...lineTotals(files),
  };
}

function sideView(scope: Scope, repo: Repo, ref: string, sha: string): object {
  return {
    label: `${repo.owner}:${ref}`,
    ref,
    sha,
    user: userView(scope, repo.owner),
    repo: repoView(scope, repo),
  };
}
