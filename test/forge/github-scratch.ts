import { createGitHub } from "@checkweigh/github";
import type { GitHubSim } from "@checkweigh/github-sim";
import type { Scratch } from "@checkweigh/selftest";
import { expect } from "vitest";
import { openDiscussionIn } from "../scenarios/world/discussions";

const LOGINS = { writer: "maintainer", reviewer: "reviewer", stranger: "outsider" };
let repositories = 0;

export async function gitHubScratch(sim: GitHubSim, kind: "token" | "app"): Promise<Scratch> {
  const name = `acme/shop${++repositories}`;
  sim.setCi(() => []);
  sim.createRepo({ name, defaultBranch: "trunk" });
  const credential =
    kind === "token"
      ? { kind, token: sim.addUser("operator", "write") }
      : { kind, id: String(sim.app().id), privateKey: sim.app().privateKey };
  const forge = createGitHub({ apiUrl: sim.apiUrl, credential, pacing: false });
  return scratchOn(sim, name, forge, kind === "token" ? "operator" : "checkweigh[bot]");
}

/** A repository that exists. `self` is the account that `forge` writes as. */
export function scratchOn(sim: GitHubSim, name: string, forge: Scratch["forge"], self: string): Scratch {
  const tokens = {
    writer: sim.token,
    reviewer: sim.addUser(LOGINS.reviewer, "write"),
    stranger: sim.addUser(LOGINS.stranger, "read"),
  };

  async function post(by, path, body) {
    const reply = await sim.as(tokens[by]).rest("POST", `/repos/${name}${path}`, body);
    expect(reply.status, JSON.stringify(reply.body)).toBeLessThan(300);
    return reply.body;
  }

  return {
    forge,
    name,
    logins: { ...LOGINS, self },
    fileIssue: async (title, body) => (await post("writer", "/issues", { title, body })).number,
    comment: (by, issue, body) => post(by, `/issues/${issue}/comments`, { body }),
    attach: async (_, content) => sim.upload(content, { isPrivate: true }),
    push: async (branch, files) => sim.commit(name, { branch, files }),
    readFile: async (branch, path) => sim.readFile(name, path, branch),
    requestChanges: (pull, { body, path, remark }) =>
      post("reviewer", `/pulls/${pull}/reviews`, {
        event: "REQUEST_CHANGES",
        body,
        comments: [{ path, line: 1, body: remark }],
      }),
    reportPendingStatus: (sha, context) => post("writer", `/statuses/${sha}`, { context, state: "pending" }),
    addFlakyJob: async (log) =>
      sim.setCi(({ attempt }) => [{ name: "test", conclusion: attempt === 1 ? "failure" : "success", log }]),
    settle: () => sim.idle(),
    resolveThread: (id) =>
      sim.as().graphql(`mutation { resolveReviewThread(input: { threadId: "${id}" }) { clientMutationId } }`),
    async requireQueue() {
      sim.setRules(name, { mergeQueue: true });
      sim.holdMergeQueue(name);
    },
    startDiscussion: async (body) => (await openDiscussionIn(sim, name, body)).number,
    createProject: async () => sim.createProject({ owner: "acme" }).number,
  };
}
