import { createHmac } from "node:crypto";
import { gitHubAdapter } from "@checkweigh/github";
import { expect, it, vi } from "vitest";
import { createWebhooks } from "./webhook";

const secret = "webhook secret";
const labelled = JSON.stringify({
  action: "labeled",
  repository: { full_name: "owner/name", name: "name", owner: { login: "owner" }, default_branch: "main" },
  issue: { number: 7, labels: [{ name: "route:ready" }] },
});

const notice = vi.fn();
const settings = { GITHUB_API_URL: "http://127.0.0.1:1", GITHUB_WEBHOOK_SECRET: secret };
const webhooks = createWebhooks({ notice }, gitHubAdapter.connect(settings, {}).webhooks);

async function deliver(body, signedWith = secret) {
  notice.mockClear();
  const signature = `sha256=${createHmac("sha256", signedWith).update(body).digest("hex")}`;
  const headers = { "x-github-event": "issues", "x-hub-signature-256": signature };
  const { status } = await webhooks.handle(
    new Request("http://127.0.0.1/api/github/webhook", { method: "POST", headers, body }),
  );
  return { status, noticed: notice.mock.calls };
}

it("hands a signed delivery's changes to the engine", async () => {
  expect(await deliver(labelled)).toEqual({
    status: 202,
    noticed: [["owner/name", [{ kind: "issue", number: 7, labels: ["route:ready"] }], undefined]],
  });
});

it("refuses a wrong signature, a body that is not JSON, and one over 25 MB", async () => {
  expect(await deliver(labelled, "another secret")).toEqual({ status: 401, noticed: [] });
  expect(await deliver("{")).toEqual({ status: 400, noticed: [] });
  expect(await deliver(Buffer.alloc(25 * 1024 * 1024 + 1))).toEqual({ status: 413, noticed: [] });
});

it("remembers a bad signature until a good one comes, and overlooks a stray request", async () => {
  await deliver(labelled, "another secret");
  expect(webhooks.badSignatureAt()).toEqual(expect.any(String));
  await deliver(labelled);
  await webhooks.handle(new Request("http://127.0.0.1/api/github/webhook", { method: "POST" }));
  expect(webhooks.badSignatureAt()).toBeNull();
});
