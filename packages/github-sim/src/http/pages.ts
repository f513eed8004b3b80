import { findIssue, issueKey, issuesOf, isPull, labelsOf } from "../issues/lookup";
import { baseTip } from "../pulls/changes";
import { findRepo, fullName, resolveCommit } from "../repos/lookup";
import type { Issue, Post, Repo } from "../state/records";
import { found } from "../state/refusal";
import type { Scope } from "../state/scope";
import { issuePageUrl } from "../views/issue";
import { pageUrlOf } from "../views/repo";
import { textReply, type Reply } from "./exchange";

const STYLE =
  "body{font:15px/1.5 system-ui;max-width:60rem;margin:2rem auto;padding:0 1rem}pre{white-space:pre-wrap;border:1px solid #8886;border-radius:6px;padding:1rem}:root{color-scheme:light dark}";

/** Read-only pages behind each `html_url`, so that links lead somewhere. */
export function page(scope: Scope, path: string): Reply {
  const [owner, name, section, ...rest] = path.split("/").filter(Boolean).map(decodeURIComponent);
  if (!name)
    return html(
      "Repositories",
      list(scope.db.repos.all().map((repo) => [pageUrlOf(scope, repo), fullName(repo)])),
    );
  const repo = found(findRepo(scope, `${owner}/${name}`));
  const [first = "", ...filePath] = rest;
  const store = scope.git(repo.id);
  const commit = (ref: string) => store.commit(found(resolveCommit(scope, repo, ref)));
  if (!first)
    return html(
      fullName(repo),
      list(
        issuesOf(scope, repo)
          .reverse()
          .map((issue) => [
            issuePageUrl(scope, issue),
            `#${issue.number} ${issue.title} (${stateOf(issue)})`,
          ]),
      ),
    );
  switch (section) {
    case "issues":
    case "pull":
      return issuePage(scope, found(findIssue(scope, repo, parseInt(first))), /\.(diff|patch)$/.test(first));
    case "discussions": {
      const discussion = found(
        scope.db.discussions.get(issueKey({ repoId: repo.id, number: Number(first) })),
      );
      return html(discussion.title, [discussion, ...discussion.comments].map(postHtml).join(""));
    }
    case "commit": {
      const { sha, message, parents } = commit(first);
      return html(`Commit ${sha}`, block(message) + block(store.differ.text(parents[0] ?? null, sha)));
    }
    case "compare": {
      const [head = "", base = repo.defaultBranch] = rest.join("/").split("...").reverse();
      return html(`${base}...${head}`, block(store.differ.text(commit(base).sha, commit(head).sha)));
    }
    case "tree":
      return html(
        rest.join("/"),
        block(
          store
            .tree(commit(rest.join("/")).tree)
            .map((entry) => entry.name)
            .join("\n"),
        ),
      );
    case "blob":
    case "raw":
      return textReply(found(store.readFile(commit(first).sha, filePath.join("/"))));
    default:
      return logPage(scope, repo, Number(rest.at(-1) === "logs" ? rest.at(-2) : rest.at(-1)));
  }
}

function issuePage(scope: Scope, issue: Issue, diffOnly: boolean): Reply {
  const diff = isPull(issue)
    ? scope.git(issue.repoId).differ.text(baseTip(scope, issue), issue.pull.headSha)
    : "";
  if (diffOnly) return textReply(diff);
  const facts = [
    stateOf(issue),
    ...(issue.pull ? [`${issue.pull.head} into ${issue.pull.base}`] : []),
    ...labelsOf(scope, issue).map((label) => label.name),
  ];
  const reviews = issue.pull
    ? [
        ...issue.pull.reviews.map((review) => ({ ...review, body: `${review.state}\n${review.body}` })),
        ...issue.pull.threads.flatMap((thread) => thread.comments),
      ]
    : [];
  const posts = [issue, ...[...issue.comments, ...reviews].sort((a, b) => a.id - b.id)];
  return html(
    `#${issue.number} ${issue.title}`,
    `<p>${escape(facts.join(" · "))}</p>${posts.map(postHtml).join("")}${diff && block(diff)}`,
  );
}

/** One job's log alone, or every job of a workflow run. */
function logPage({ db }: Scope, repo: Repo, id: number): Reply {
  const runs = db.checks.all().flatMap((checks) => (checks.repoId === repo.id ? checks.runs : []));
  const job = runs.find((run) => run.id === id);
  if (job) return textReply(job.job?.log ?? Object.values(job.output).join("\n"));
  const jobs = runs.filter((run) => run.job?.runId === id);
  found(jobs[0]);
  return textReply(
    jobs.map((run) => `${run.name}: ${run.conclusion ?? run.status}\n${run.job?.log}`).join("\n\n"),
  );
}

function stateOf({ state, pull }: Issue): string {
  return pull?.merged ? "merged" : state;
}

function postHtml({ id, author, createdAt, body }: Post): string {
  return `<p id="issuecomment-${id}"><b>${escape(author)}</b> ${createdAt}</p>${block(body)}`;
}

function list(items: [url: string, text: string][]): string {
  return `<ul>${items.map(([url, text]) => `<li><a href="${escape(url)}">${escape(text)}</a>`).join("")}</ul>`;
}

function block(text: string): string {
  return `<pre>${escape(text)}</pre>`;
}

export function html(title: string, content: string): Reply {
  const head = `<!doctype html><html lang="en"><title>${escape(title)}</title><style>${STYLE}</style>`;
  return textReply(
    `${head}<a href="/">GitHub simulator</a><h1>${escape(title)}</h1>${content}`,
    "text/html; charset=utf-8",
  );
}

export function escape(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
