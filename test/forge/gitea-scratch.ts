import type { Scratch } from "@checkweigh/selftest";
import { expect, vi } from "vitest";
import { postForm } from "../gitea/pages";
import { addRunner, WORKFLOW } from "../gitea/runner";
import { PATIENTLY, type useGitea } from "./gitea-site";

export async function giteaScratch(site: ReturnType<typeof useGitea>): Promise<Scratch> {
  const { gitea } = site;
  const { name, as, push, attach } = await site.addRepository({ defaultBranch: "trunk" });
  let runJobs = async (_sha: string) => {};

  return {
    forge: site.connect(),
    name,
    logins: { self: "operator", writer: "writer", reviewer: "reviewer", stranger: "stranger" },
    lagMs: 60_000,
    fileIssue: async (title, body) => (await as("writer", "POST", "/issues", { title, body })).number,
    comment: (by, issue, body) => as(by, "POST", `/issues/${issue}/comments`, { body }),
    attach,
    async push(branch, files) {
      const sha = await push(branch, files);
      await runJobs(sha);
      return sha;
    },
    async readFile(branch, path) {
      const response = await fetch(`${gitea.url}/api/v1/repos/${name}/raw/${path}?ref=${branch}`);
      return response.ok ? response.text() : null;
    },
    requestChanges: (pull, { body, path, remark }) =>
      as("reviewer", "POST", `/pulls/${pull}/reviews`, {
        event: "REQUEST_CHANGES",
        body,
        comments: [{ path, new_position: 1, body: remark }],
      }),
    resolveThread: (id) => resolveThread(site, name, id),
    reportPendingStatus: (sha, context) =>
      as("writer", "POST", `/statuses/${sha}`, { context, state: "pending" }),
    async addFlakyJob(log) {
      const runner = await addRunner(gitea, name);
      await push("trunk", WORKFLOW);
      runJobs = (sha) =>
        vi.waitFor(async () => {
          await runner.finishJob("failure", log);
          expect((await as("writer", "GET", `/commits/${sha}/status`)).state).toBe("failure");
        }, PATIENTLY);
    },
  };
}

/** A thread's id ends with that of its first comment. */
export function resolveThread(
  { gitea }: ReturnType<typeof useGitea>,
  repo: string,
  id: string,
): Promise<void> {
  const fields = { origin: "timeline", action: "Resolve", comment_id: id.split("-").at(-1) };
  return postForm(gitea, "writer", `/${repo}/issues/resolve_conversation`, fields);
}
