import { sign } from "@octokit/webhooks-methods";
import { BadSignature } from "@checkweigh/engine";
import { expect, it } from "vitest";
import { readWebhook } from "./read-webhook";

const secret = "hush";
const repository = { full_name: "acme/shop", default_branch: "main" };
const issue = { number: 1, labels: [{ name: "bug" }] };
const issueChanged = { kind: "issue", number: 1, labels: ["bug"] };
const pullChanged = { kind: "pull", number: 2 };
const main = { kind: "branch", name: "main", isDefault: true };
const work = { kind: "branch", name: "agent001/1", isDefault: false };
const created = { action: "created", comment: { body: "/lfg" } };
const said = (on, number, body = "/lfg") => ({ kind: "comment", on, number, body });

async function deliver(event, payload, encode = (json) => json) {
  const rawBody = encode(JSON.stringify(payload));
  const headers = new Headers({
    "X-GitHub-Event": event,
    "X-Hub-Signature-256": await sign(secret, rawBody),
  });
  return readWebhook({ secret, headers, rawBody: Buffer.from(rawBody) });
}

it("accepts the signature of GitHub's published example, and then refuses its body", () => {
  const headers = new Headers({
    "X-Hub-Signature-256": "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17",
  });
  const delivery = { secret: "It's a Secret to Everybody", headers, rawBody: "Hello, World!" };
  expect(() => readWebhook(delivery)).toThrow(/not JSON/);
  for (const flaw of [
    { rawBody: "Hello" },
    { secret: "other" },
    { secret: undefined },
    { secret: "" },
    { headers: new Headers() },
  ]) {
    expect(() => readWebhook({ ...delivery, ...flaw })).toThrow(BadSignature);
  }
});

it.each([
  ["issues", { action: "labeled", issue, changes: { body: { from: "" } } }, [issueChanged]],
  ["issue_comment", { ...created, issue }, [issueChanged, said("issue", 1)]],
  ["issue_comment", { ...created, action: "edited", issue: { number: 2, pull_request: {} } }, [pullChanged]],
  [
    "sub_issues",
    { parent_issue: issue, sub_issue: { number: 3 } },
    [issueChanged, { kind: "issue", number: 3, labels: [] }],
  ],
  ["issue_dependencies", { blocked_issue: issue }, [issueChanged]],
  ...["", "_review", "_review_comment", "_review_thread"].map((kind) => [
    `pull_request${kind}`,
    { pull_request: { number: 2 } },
    [pullChanged],
  ]),
  ["push", { ref: "refs/heads/main" }, [main]],
  ["push", { ref: "refs/tags/v1" }, []],
  ["status", { state: "failure", branches: [{ name: work.name }] }, [work]],
  ["status", { state: "pending", branches: [{ name: work.name }] }, []],
  ["check_run", { action: "completed", check_run: { check_suite: { head_branch: work.name } } }, [work]],
  ["check_run", { action: "created", check_run: { check_suite: { head_branch: work.name } } }, []],
  [
    "check_suite",
    { action: "completed", check_suite: { head_branch: null, pull_requests: [{ number: 2 }] } },
    [pullChanged],
  ],
  ["workflow_run", { action: "completed", workflow_run: { head_branch: "main" } }, [main]],
  [
    "discussion",
    { action: "created", discussion: { number: 4, body: "Why?" } },
    [said("discussion", 4, "Why?")],
  ],
  ["discussion_comment", { ...created, discussion: { number: 4, body: "Why?" } }, [said("discussion", 4)]],
  [
    "repository",
    { action: "edited", changes: { default_branch: { from: "master" } } },
    [{ kind: "repository" }],
  ],
  ["projects_v2_item", { action: "edited" }, []],
  ["ping", { zen: "Hello" }, []],
])("reads %s %j", async (event, payload, changes) => {
  expect(await deliver(event, { ...payload, repository })).toEqual(
    changes.length ? [{ repo: "acme/shop", changes }] : [],
  );
});

it.each([
  [{ repository: { name: { from: "store" } } }, "acme/store"],
  [{ owner: { from: { user: { login: "maintainer" } } } }, "maintainer/shop"],
])("gives a repository's former name", async (changes, previousName) => {
  expect(await deliver("repository", { repository, changes })).toMatchObject([
    { repo: "acme/shop", previousName },
  ]);
});

it("names each repository whose access changed", async () => {
  const payload = { repositories_added: [repository], repositories_removed: [{ full_name: "acme/site" }] };
  expect((await deliver("installation_repositories", payload)).map(({ repo }) => repo)).toEqual([
    "acme/shop",
    "acme/site",
  ]);
  expect(await deliver("installation", { repositories: [repository] })).toHaveLength(1);
});

it("reads a form-encoded delivery", async () => {
  const asForm = (payload) => new URLSearchParams({ payload }).toString();
  expect(await deliver("issues", { repository, issue }, asForm)).toEqual([
    { repo: "acme/shop", changes: [issueChanged] },
  ]);
});
