import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startGitHubSim } from "@checkweigh/github-sim";
import { afterAll, beforeAll, expect, it } from "vitest";
import { createGitHubSetup } from "./setup";
import { webUrlOf } from "./web-url";

const dir = mkdtempSync(join(tmpdir(), "checkweigh-setup-"));
let sim, setup;

beforeAll(async () => {
  sim = await startGitHubSim({ dir });
  sim.createRepo({ name: "acme/shop", files: { "README.md": "" } });
  setup = createGitHubSetup(sim.apiUrl);
});

afterAll(async () => {
  await sim.close();
  rmSync(dir, { recursive: true });
});

const confirm = (action, fields) =>
  fetch(action, {
    method: "POST",
    body: new URLSearchParams({ ...fields, confirmed: "yes" }),
    redirect: "manual",
  });

it.each([
  ["https://api.github.com", "https://github.com"],
  ["https://api.acme.ghe.com/", "https://acme.ghe.com"],
  ["https://api.acme.example/api/v3/", "https://api.acme.example"],
])("finds the pages of %s at %s", (api, web) => expect(webUrlOf(api)).toBe(web));

it("leaves the webhook and its events out when there is no public address", () => {
  const form = setup.appForm({
    dashboardUrl: "http://127.0.0.1:4680",
    organization: null,
    hasWebhook: false,
    state: "s",
  });
  expect(form.action).toBe(`${sim.url}/settings/apps/new?state=s`);
  expect(Object.keys(JSON.parse(form.manifest)).filter((key) => /hook|events/.test(key))).toEqual([]);
});

it("makes an organization's App with a webhook, whose code works once, and lists what it is installed on", async () => {
  const request = {
    dashboardUrl: "https://checkweigh.example",
    organization: "acme",
    hasWebhook: true,
    state: "s",
  };
  const { action, manifest } = setup.appForm(request);
  expect(action).toBe(`${sim.url}/organizations/acme/settings/apps/new?state=s`);
  expect(JSON.parse(manifest).hook_attributes.url).toBe("https://checkweigh.example/api/github/webhook");
  const code = new URL((await confirm(action, { manifest })).headers.get("location")).searchParams.get(
    "code",
  );

  const { id, privateKey, webhookSecret } = await setup.createApp(code);
  expect(webhookSecret).toMatch(/^\w{40}$/);
  await expect(setup.createApp(code)).rejects.toThrow(/works once/);
  const credential = { kind: "app", id, privateKey };
  const { login, installUrl } = await setup.account(credential);
  expect([login, await setup.repositories(credential)]).toEqual(["checkweigh-acme[bot]", []]);
  await confirm(installUrl);
  expect(await setup.repositories(credential)).toEqual([{ name: "acme/shop", obstacle: null }]);
});

it("marks what a token cannot push to, and refuses a wrong one without quoting it", async () => {
  const token = sim.addUser("reviewer", "read");
  expect(await setup.repositories({ kind: "token", token })).toEqual([
    { name: "acme/shop", obstacle: "No write access" },
  ]);
  await expect(setup.account({ kind: "token", token: "ghp_wrong" })).rejects.toThrow(
    /^GitHub refused the token: Bad credentials\. Check for a typo or an expiry\.$/,
  );
});

it("leaves a label that exists as it is", async () => {
  const credential = { kind: "token", token: sim.token };
  await setup.ensureLabels(credential, "acme/shop", [{ name: "Go", color: "111111", description: "" }]);
  const labels = ["go", "stop"].map((name) => ({ name, color: "222222", description: "" }));
  await setup.ensureLabels(credential, "acme/shop", labels);
  expect((await sim.as().rest("GET", "/repos/acme/shop/labels")).body).toMatchObject([
    { name: "Go", color: "111111" },
    { name: "stop", color: "222222" },
  ]);
});
