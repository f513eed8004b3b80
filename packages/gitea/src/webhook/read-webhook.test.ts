import { createHmac } from "node:crypto";
import { BadSignature } from "@checkweigh/engine";
import { expect, it } from "vitest";
import { giteaWebhooks } from "./read-webhook";

const SECRET = "the webhook's secret";
const repository = { full_name: "acme/shop", default_branch: "main" };

function deliver(event, json, { body = json, signedWith = SECRET, secret = SECRET } = {}) {
  const signature = createHmac("sha256", signedWith).update(json).digest("hex");
  const headers = new Headers({ "x-gitea-event": event, "x-gitea-signature": signature });
  return giteaWebhooks(() => secret).read(headers, Buffer.from(body));
}

const issue = { number: 3, labels: [{ name: "route:ready" }], pull_request: null };
const onIssue = { kind: "issue", number: 3, labels: ["route:ready"] };
const onPull = { kind: "pull", number: 4 };
const lane = { kind: "branch", name: "agent001/3", isDefault: false };
const comment = { body: "/lfg" };

it.each([
  ["issues", { action: "label_updated", issue }, [onIssue]],
  ["issues", { action: "label_cleared", issue: { number: 3, labels: null } }, [{ ...onIssue, labels: [] }]],
  ["issue_comment", { action: "edited", issue, comment }, [onIssue]],
  [
    "issue_comment",
    { action: "created", issue: { number: 4, labels: [], pull_request: {} }, comment },
    [onPull, { kind: "comment", on: "issue", number: 4, body: "/lfg" }],
  ],
  ...["", "_approved", "_rejected", "_comment"].map((end) => [
    `pull_request${end}`,
    { pull_request: { number: 4 } },
    [onPull],
  ]),
  ["push", { ref: "refs/heads/main" }, [{ kind: "branch", name: "main", isDefault: true }]],
  ["push", { ref: "refs/tags/main" }, []],
  ["create", { ref: "refs/heads/agent001/3", ref_type: "branch" }, [lane]],
  ["delete", { ref: "agent001/3", ref_type: "branch" }, [lane]],
  ["delete", { ref: "v1", ref_type: "tag" }, []],
  ["status", { state: "failure" }, [{ kind: "checks" }]],
  ["status", { state: "pending" }, []],
  ...["workflow_run", "workflow_job"].flatMap((event) => [
    [event, { action: "completed", [event]: { head_branch: "agent001/3" } }, [{ kind: "checks" }, lane]],
    [event, { action: "in_progress", [event]: { head_branch: "agent001/3" } }, []],
  ]),
  ["repository", { action: "deleted" }, [{ kind: "repository" }]],
  ["wiki", { action: "created", comment: "Why the page changed" }, []],
])("reads %s with %j", (event, payload, changes) => {
  const delivered = deliver(event, JSON.stringify({ repository, ...payload }));
  expect(delivered).toEqual(changes.length > 0 ? [{ repo: "acme/shop", changes }] : []);
});

it("refuses another secret, a changed body, and everything while it has no secret", () => {
  for (const fault of [{ signedWith: "another" }, { body: "{ }" }, { secret: "", signedWith: "" }])
    expect(() => deliver("issues", "{}", fault)).toThrow(BadSignature);
});

it("says what is wrong with a signed body that it cannot read", () => {
  expect(() => deliver("issues", "<html>")).toThrow("It is not JSON.");
  expect(() => deliver("issues", '{"issue":{"number":"3"}}')).toThrow("issue.number");
});
