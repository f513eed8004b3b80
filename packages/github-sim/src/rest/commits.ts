import { textReply } from "../http/exchange";
import { isPull, issuesOf } from "../issues/lookup";
import { pullCommits } from "../pulls/changes";
import { resolveCommit } from "../repos/lookup";
import { found } from "../state/refusal";
import { commitView, fileView, lineTotals } from "../views/commit";
import { pullSummary } from "../views/pull";
import { apiUrlOf, pageUrlOf } from "../views/repo";
import { commitOf, ok, paged, type Routes } from "./route";

const MAX_FILES = 300;
const MAX_COMMITS = 250;

export const commitRoutes: Routes = {
  "GET /commits": (call) => {
    const {
      scope,
      repo,
      query: { sha = repo.defaultBranch, path },
    } = call;
    const store = scope.git(repo.id);
    const touches = (commit: string, file: string) => {
      const before = store.commit(commit).parents.map((parent) => store.entry(parent, file)?.sha);
      return !(before.length > 0 ? before : [undefined]).includes(store.entry(commit, file)?.sha);
    };
    const commits = store.history
      .range(null, found(resolveCommit(scope, repo, sha)))
      .filter((commit) => !path || touches(commit, path));
    return paged(call, commits.reverse(), (commit) => commitView(scope, repo, commit));
  },
  "GET /commits/{commit_sha}/pulls": (call) => {
    const { scope, repo } = call;
    const sha = commitOf(call, call.param("commit_sha"));
    const pulls = issuesOf(scope, repo)
      .filter(isPull)
      .filter((issue) => issue.pull.merged?.sha === sha || pullCommits(scope, issue).includes(sha));
    return paged(call, pulls, (issue) => pullSummary(scope, issue));
  },
  "GET /commits/{ref+}": (call) => {
    const { scope, repo, accept } = call;
    const sha = commitOf(call, call.param("ref"));
    if (accept.endsWith(".sha")) return textReply(sha);
    const store = scope.git(repo.id);
    const parent = store.commit(sha).parents[0] ?? null;
    if (accept.includes("diff")) return textReply(store.differ.text(parent, sha));
    const files = store.differ.changes(parent, sha);
    const { additions, deletions } = lineTotals(files);
    return ok({
      ...commitView(scope, repo, sha),
      stats: { additions, deletions, total: additions + deletions },
      files: files.slice(0, MAX_FILES).map((file) => fileView(scope, repo, sha, file)),
    });
  },
  "GET /compare/{basehead+}": ({ scope, repo, param, accept }) => {
    const [baseName = "", headName = ""] = param("basehead")
      .split("...")
      .map((name) => name.replace(`${repo.owner}:`, ""));
    const [base, head] = [
      found(resolveCommit(scope, repo, baseName)),
      found(resolveCommit(scope, repo, headName)),
    ];
    const { history, differ } = scope.git(repo.id);
    const mergeBase = found(
      history.mergeBase(base, head),
      `No common ancestor between ${baseName} and ${headName}.`,
    );
    if (accept.includes("diff")) return textReply(differ.text(base, head));
    const [ahead, behind] = [history.range(base, head), history.range(head, base)];
    const page = `${pageUrlOf(scope, repo)}/compare/${base}...${head}`;
    return ok({
      url: `${apiUrlOf(scope, repo)}/compare/${base}...${head}`,
      html_url: page,
      permalink_url: page,
      diff_url: `${page}.diff`,
      patch_url: `${page}.patch`,
      status: comparison(ahead.length, behind.length),
      ahead_by: ahead.length,
      behind_by: behind.length,
      total_commits: ahead.length,
      base_commit: commitView(scope, repo, base),
      merge_base_commit: commitView(scope, repo, mergeBase),
      commits: ahead.slice(-MAX_COMMITS).map((sha) => commitView(scope, repo, sha)),
      files: differ
        .changes(base, head)
        .slice(0, MAX_FILES)
        .map((file) => fileView(scope, repo, head, file)),
    });
  },
};

function comparison(ahead: number, behind: number): string {
  if (ahead > 0) return behind > 0 ? "diverged" : "ahead";
  return behind > 0 ? "behind" : "identical";
}
