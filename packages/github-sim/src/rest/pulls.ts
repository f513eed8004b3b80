import { z } from "zod";
import { textReply } from "../http/exchange";
import { editIssue, requireAuthorOr } from "../issues/lifecycle";
import { isPull, issuesOf, save } from "../issues/lookup";
import { baseTip, pullCommits, pullFiles } from "../pulls/changes";
import { openPull, setBase } from "../pulls/lifecycle";
import { mergePull, updateBranch } from "../pulls/merge";
import { repoOf } from "../repos/lookup";
import type { Pull } from "../state/records";
import { found } from "../state/refusal";
import { sameName, settingsOf } from "../state/scope";
import { commitView, fileView } from "../views/commit";
import { issuePageUrl } from "../views/issue";
import { pullSummary, pullView } from "../views/pull";
import { Body, setState, State, Title } from "./issues";
import { inState, sortIssues } from "./listing";
import { created, noContent, ok, paged, pullOf, type RepoCall, type Routes } from "./route";

const MAX_FILES = 3000;
const MAX_COMMITS = 250;

const NewPull = z.object({
  title: Title,
  head: z.string(),
  base: z.string(),
  body: Body.default(""),
  draft: z.boolean().default(false),
});
const PullChange = z.object({ title: Title, body: Body, state: State, base: z.string() }).partial();
const Merge = z
  .object({
    sha: z.string(),
    commit_title: z.string(),
    commit_message: z.string(),
    merge_method: z.enum(["merge", "squash", "rebase"]),
  })
  .partial();

export const pullRoutes: Routes = {
  "GET /pulls": (call) => {
    const { scope, repo, query } = call;
    const pulls = inState(call, issuesOf(scope, repo).filter(isPull)).filter(matcher(call));
    const direction = query.direction ?? ((query.sort ?? "created") === "created" ? "desc" : "asc");
    return paged(call, sortIssues(pulls, query.sort, direction), (issue) => pullSummary(scope, issue));
  },
  "POST /pulls": ({ scope, repo, body }) => created(pullView(scope, openPull(scope, repo, body(NewPull)))),
  "GET /pulls/{pull_number}": (call) => {
    const { scope, repo, accept } = call;
    const issue = pullOf(call);
    if (settingsOf(scope).lazyMergeability) save(scope, issue).pull.askedFor = issue.pull.headSha;
    return accept.includes("diff")
      ? textReply(scope.git(repo.id).differ.text(baseTip(scope, issue), issue.pull.headSha))
      : ok(pullView(scope, issue));
  },
  "PATCH /pulls/{pull_number}": (call) => {
    const { scope } = call;
    const issue = pullOf(call);
    const change = call.body(PullChange);
    requireAuthorOr(scope, issue, "triage");
    editIssue(scope, issue, change);
    if (change.base) setBase(scope, issue, change.base);
    if (change.state) setState(scope, issue, change.state);
    return ok(pullView(scope, issue));
  },
  "GET /pulls/{pull_number}/files": (call) => {
    const issue = pullOf(call);
    return paged(call, pullFiles(call.scope, issue).slice(0, MAX_FILES), (file) =>
      fileView(call.scope, call.repo, issue.pull.headSha, file),
    );
  },
  "GET /pulls/{pull_number}/commits": (call) =>
    paged(call, pullCommits(call.scope, pullOf(call)).slice(0, MAX_COMMITS), (sha) =>
      commitView(call.scope, call.repo, sha),
    ),
  "GET /pulls/{pull_number}/merge": (call) => {
    found(pullOf(call).pull.merged);
    return noContent;
  },
  "PUT /pulls/{pull_number}/merge": (call) => {
    const {
      sha,
      merge_method: method = "merge",
      commit_title: title,
      commit_message: message,
    } = call.body(Merge);
    return ok({
      sha: mergePull(call.scope, pullOf(call), { method, sha, title, message }),
      merged: true,
      message: "Pull Request successfully merged",
    });
  },
  "PUT /pulls/{pull_number}/update-branch": (call) => {
    const issue = pullOf(call);
    updateBranch(
      call.scope,
      issue,
      call.body(z.object({ expected_head_sha: z.string().optional() })).expected_head_sha,
    );
    return {
      status: 202,
      body: { message: "Updating pull request branch.", url: issuePageUrl(call.scope, issue) },
    };
  },
};

/** As on GitHub, a `head` without its `owner:` filters nothing. */
function matcher({ scope, query: { head = "", base } }: RepoCall): (issue: Pull) => boolean {
  const [owner = "", branch] = head.split(":");
  return ({ pull }) =>
    pull.base === (base ?? pull.base) &&
    (!branch || (pull.head === branch && sameName(repoOf(scope, { repoId: pull.headRepoId }).owner, owner)));
}
