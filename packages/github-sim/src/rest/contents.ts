import { z } from "zod";
import { isApp } from "../accounts/users";
import type { TreeEntry } from "../git/objects";
import { textReply, type Reply } from "../http/exchange";
import { commitFiles } from "../repos/commits";
import { branchSha, resolveCommit } from "../repos/lookup";
import { pushRef } from "../repos/refs";
import { found, Refusal } from "../state/refusal";
import { gitCommitView } from "../views/commit";
import { apiUrlOf, pageUrlOf } from "../views/repo";
import { ok, type RepoCall, type Routes } from "./route";

const FileChange = z.object({
  message: z.string(),
  sha: z.string().optional(),
  branch: z.string().optional(),
});
const Content = z.object({
  content: z
    .string()
    .transform((text) => text.replace(/\s/g, ""))
    .pipe(z.base64("content is not valid Base64")),
});

export const contentRoutes: Routes = {
  "GET /contents/{path+}": read,
  "GET /contents": read,
  "PUT /contents/{path+}": (call) => change(call, Buffer.from(call.body(Content).content, "base64")),
  "DELETE /contents/{path+}": (call) => change(call, null),
};

function read(call: RepoCall): Reply {
  const {
    scope,
    repo,
    param,
    query: { ref = repo.defaultBranch },
  } = call;
  const store = scope.git(repo.id);
  const commit = found(resolveCommit(scope, repo, ref), `No commit found for the ref ${ref}`);
  const path = param("path");
  const entry = found(store.entry(commit, path));
  if (entry.type === "tree")
    return ok(
      store
        .tree(entry.sha)
        .map((child) => entryView(call, commit, path ? `${path}/${child.name}` : child.name, child)),
    );
  const content = entry.type === "blob" ? store.content(entry.sha) : Buffer.alloc(0);
  if (call.accept.includes("raw")) return textReply(content);
  return ok({
    ...entryView(call, commit, path, entry),
    encoding: "base64",
    content: content.toString("base64").replace(/.{1,60}/g, "$&\n"),
  });
}

function change(call: RepoCall, content: Buffer | null): Reply {
  const { scope, repo } = call;
  const { message, sha, branch = repo.defaultBranch } = call.body(FileChange);
  const store = scope.git(repo.id);
  const path = call.param("path");
  const parent = found(branchSha(scope, repo.id, branch), `Branch ${branch} not found`);
  const current = content ? store.entry(parent, path) : found(store.entry(parent, path));
  if (current && !sha) throw new Refusal(422, `Invalid request.\n\n"sha" wasn't supplied.`);
  if (current && current.sha !== sha) throw new Refusal(409, `${path} does not match ${sha}`);
  const commit = commitFiles(scope, repo, {
    parent,
    files: { [path]: content },
    message,
    signed: isApp(scope),
  });
  pushRef(scope, repo, `refs/heads/${branch}`, commit);
  const written = store.entry(commit, path);
  return {
    status: current ? 200 : 201,
    body: {
      content: written ? entryView(call, commit, path, written) : null,
      commit: gitCommitView(scope, repo, commit),
    },
  };
}

function entryView(
  { scope, repo }: RepoCall,
  commit: string,
  path: string,
  { name, type, sha }: TreeEntry,
): object {
  const [api, page, encoded] = [apiUrlOf(scope, repo), pageUrlOf(scope, repo), encodeURI(path)];
  const urls = {
    self: `${api}/contents/${encoded}?ref=${commit}`,
    git: `${api}/git/${type}s/${sha}`,
    html: `${page}/${type}/${commit}/${encoded}`,
  };
  return {
    name,
    path,
    sha,
    type: type === "tree" ? "dir" : "file",
    size: type === "blob" ? scope.git(repo.id).content(sha).length : 0,
    url: urls.self,
    git_url: urls.git,
    html_url: urls.html,
    download_url: type === "blob" ? `${page}/raw/${commit}/${encoded}` : null,
    _links: urls,
  };
}
