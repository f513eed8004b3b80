import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { startGitHubSim, type GitHubSim } from "../../packages/github-sim/src/index";
import { startDirector, type Director } from "./agent/director";
import { inspect } from "./browser";
import { temporaryFolder } from "./project/checkout";
import { eventually, expectMergedOnce, fileIssue, itemOf, UNATTENDED } from "./project/issues";
import { startCheckweigh, test, type Json, type Stack } from "./stack";

const [SHOP, DOCS] = ["acme/shop", "acme/docs"];
const NPM_TOKEN = "a-registry-secret-4f1c9e";
const [data, programs] = [temporaryFolder(), temporaryFolder()];
const violations: string[] = [];
let sim: GitHubSim, director: Director, stack: Stack, page: Page, token: string;

test.describe.configure({ mode: "serial" });
test.beforeAll(async ({ browser }) => {
  sim = await startGitHubSim({ dir: temporaryFolder() });
  const leakySetup = `setup: ['echo "npm token: $NPM_TOKEN"']\n`;
  sim.createRepo({ name: SHOP, files: { ".checkweigh.yml": UNATTENDED + leakySetup } });
  sim.createRepo({ name: DOCS, files: { ".checkweigh.yml": `${UNATTENDED}labels: { ready: go }\n` } });
  sim.createRepo({ name: "acme/broken", files: { ".checkweigh.yml": "delivery: post\n" } });
  token = sim.addUser("reviewer", "write");
  sim.addUser("outsider", "none");
  director = await startDirector();
  writeFileSync(join(programs, "codex"), '#!/bin/sh\ntouch "$0.ran"\n', { mode: 0o755 });
  stack = await startCheckweigh(["--data", data], {
    GITHUB_API_URL: sim.apiUrl,
    PATH: programs + delimiter + process.env.PATH,
    ...{ CODEX_HOME: programs, CODEX_API_KEY: "", OPENAI_API_KEY: "" },
    CHECKWEIGH_RUNNERS: JSON.stringify({ own: { kind: "command", command: director.command } }),
    CHECKWEIGH_POLL_SECONDS: "0.5",
    CHECKWEIGH_LAG_SECONDS: "2",
    CHECKWEIGH_PACING: "false",
  });
  stack.github = async (method, path, body) => (await sim.as().rest(method, path, body as object)).body;
  page = await (await browser.newContext({ baseURL: stack.dashboardUrl, reducedMotion: "reduce" })).newPage();
  page.on("console", (line) => /Content Security Policy/.test(line.text()) && violations.push(line.text()));
});
test.afterAll(async () => {
  await page.context().close();
  await stack.stop();
  director.close();
  await sim.close();
});

const on = (repo: string): Stack => ({ ...stack, repo, cloneUrl: sim.cloneUrl(repo) });
const press = (name: string, where = page) => where.getByRole("button", { name, exact: true }).click();
const alertOn = (where: Page) => where.getByRole("main").getByRole("alert");
const toMend = () => page.getByRole("region", { name: "Still to mend" });
const order = (data: object) =>
  page.request.post("/api/trpc/agents.order", { data, headers: { origin: stack.dashboardUrl } });

test("with no credential, the login link outlives a preview and leads to set-up", async () => {
  expect((await page.request.get(stack.loginUrl)).headers()).not.toHaveProperty("set-cookie");
  await page.goto(stack.loginUrl);
  await expect(page).toHaveURL("/setup");
  await expect(page.getByText("no public address, so webhooks are off")).toBeVisible();
  await expect(page.locator("label", { hasText: "Codex" })).toContainText("No login");
  await expect(page.getByRole("radio", { name: /^Sealed/ })).toBeChecked();
  await page.getByRole("radio", { name: /^codex/ }).click();
  await expect(page.getByText("Codex cannot log in")).toContainText("set OPENAI_API_KEY or run codex login");
  await inspect(page, "setup");
  await page.getByRole("radio", { name: /^own/ }).click();
  await expect(
    page.getByRole("region", { name: "Pick the default runner" }).getByLabel("Done"),
  ).toBeVisible();
  // Nothing says which hosts that command needs.
  await expect(page.getByRole("radio", { name: /^Open/ })).toBeChecked();
});

test("a token and shadow mode give a plan and no write, until Settings turns it off", async () => {
  await press("Personal token");
  await expect(page.getByRole("group", { name: "What a token cannot do" })).toContainText("check runs");
  await page.getByLabel("Token", { exact: true }).fill("ghp_mistyped");
  await press("Save token");
  await expect(page.getByLabel("Token", { exact: true })).toHaveAccessibleDescription(
    /GitHub refused the token: Bad credentials/,
  );
  expect(await page.evaluate("JSON.stringify(localStorage)")).not.toContain("ghp_");
  await page.getByLabel("Token", { exact: true }).fill(` ${token} `);
  await press("Save token");
  await expect(page.getByText("Connected as reviewer")).toBeVisible();

  for (const name of ["acme/broken", SHOP, "Start in shadow mode"])
    await page.getByRole("checkbox", { name }).check();
  await press("Connect 2 repositories");
  await expect(page.getByRole("region", { name: "Ready" })).toContainText(`${SHOP} Shadow mode`);
  await expect(alertOn(page)).toContainText("acme/broken: .checkweigh.yml, line 1");
  await inspect(page, "setup-token");
  const labels: Json[] = await stack.github("GET", `/repos/${SHOP}/labels`);
  expect(labels.map(({ name }) => name)).toEqual(["route:ready", "route:review", "route:human-only"]);

  const writes: string[] = [];
  sim.onExchange(({ isWrite, login, route }) => isWrite && login === "reviewer" && writes.push(route));
  const issue = await fileIssue(on(SHOP), "Add a total");
  await eventually(async () => JSON.stringify(await itemOf(on(SHOP), issue))).toContain(
    "Shadow mode. The next step",
  );
  expect([writes, director.runs(issue, "triage")]).toEqual([[], []]);

  await page.getByRole("link", { name: "Add your team" }).click();
  const card = page.getByRole("group", { name: SHOP });
  await expect(card).toContainText(`${SHOP}Shadow mode`);
  await expect(card).not.toContainText("Active");
  await page.getByLabel("Secret name").fill("NPM TOKEN");
  await page.getByLabel("Secret value").fill(NPM_TOKEN);
  await press("Save secret");
  await expect(page.getByLabel("Secret name")).toHaveAccessibleDescription(
    "The name must be a variable's name, such as NPM_TOKEN.",
  );
  await inspect(page, "settings-fault");
  expect(await page.evaluate("JSON.stringify(localStorage)")).not.toContain(NPM_TOKEN);
  await page.reload();
  await expect(page.getByLabel("Secret name")).toHaveValue("NPM TOKEN");
  await page.getByLabel("Secret name").fill("NPM_TOKEN");
  await page.getByLabel("Secret value").fill(NPM_TOKEN);
  await press("Save secret");
  await expect(page.getByText("NPM_TOKEN", { exact: true })).toBeVisible();
  await page.getByRole("checkbox", { name: "Shadow mode" }).click();
  await expectMergedOnce(on(SHOP), issue);
});

test("set-up is not ready with a token that only reads, or while work is paused", async () => {
  sim.addUser("reviewer", "read");
  await page.goto("/setup");
  await expect(toMend()).toContainText(`${SHOP}: No write access.`);
  await expect(page.getByText("Checkweigh is ready")).toBeHidden();
  await inspect(page, "setup-read-only");

  sim.addUser("reviewer", "write");
  await order({ do: "pause", repo: null });
  await page.reload();
  await expect(toMend().getByRole("listitem")).toHaveText([`${SHOP} is paused. admin paused everything.`]);
  await order({ do: "resume", repo: null });
  await expect(page.getByText("Checkweigh is ready")).toBeVisible();
});

test("a revoked token raises the banner, and an App from a manifest takes over with no restart", async () => {
  sim.revokeToken(token);
  await eventually(() => stack.api("/status")).toMatchObject({
    repos: [{ pausedBecause: expect.any(String) }],
  });
  await page.goto("/");
  await expect(page.getByRole("region", { name: "Health" })).toContainText(`token no longer reaches ${SHOP}`);
  await inspect(page, "health");
  await page.goto("/setup?code=planted&state=planted");
  await expect(alertOn(page).first()).toContainText("You did not start creating this App here");
  await expect(toMend()).toContainText("The credential cannot be used now.");

  await press("Replace");
  await page.getByLabel("Organization").fill("acme");
  await press("Create the App on GitHub");
  await press("Create GitHub App");
  await expect(page.getByText("Connected as checkweigh-acme[bot]")).toBeVisible();
  await page.getByRole("link", { name: "Install the App" }).click();
  await press("Install");
  await page.getByRole("checkbox", { name: DOCS }).check();
  await press("Connect repository");
  await expect(page.getByRole("region", { name: "Ready" })).toContainText(`Add go to an issue in ${DOCS}`);

  await stack.github("POST", `/repos/${DOCS}/issues`, { title: "Add a page", labels: ["go"] });
  await expectMergedOnce(on(DOCS), 1);
  expect((await stack.github("GET", `/repos/${DOCS}/pulls/2`)).user.login).toBe("checkweigh-acme[bot]");
  await press("Replace");
  await press("Personal token");
  await expect(page.getByRole("note")).toContainText("Saving a token ends sign-in with GitHub");
  await inspect(page, "setup-replace");

  await page.goto("/settings");
  await expect(page.getByRole("group", { name: SHOP })).toContainText("Active");
  sim.commit(DOCS, { files: { ".checkweigh.yml": `${UNATTENDED}shadow: true\n` } });
  await expect(page.getByRole("group", { name: DOCS })).toContainText(`${DOCS}Shadow mode`);
  expect([sim.deliveries, existsSync(join(programs, "codex.ran"))]).toEqual([[], false]);
});

test("a repository is disconnected and connected again in Settings, which says what follows", async () => {
  const card = page.getByRole("group", { name: DOCS });
  await card.getByLabel("Secret name").fill("NPM_TOKEN");
  await card.getByLabel("Secret value").fill("for a test");
  await card.getByRole("button", { name: "Save secret" }).click();
  await expect(card.getByRole("button", { name: "Delete" })).toBeVisible();
  await card.getByRole("button", { name: "Disconnect…" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("Its secrets are deleted: NPM_TOKEN.");
  await inspect(page, "settings-disconnect");
  await dialog.getByRole("button", { name: "Disconnect", exact: true }).click();
  await expect(card.getByRole("button", { name: "Connect again" })).toBeVisible();
  await expect(dialog).toBeHidden();
  await expect(card).toBeFocused();
  await inspect(page, "settings-disconnected");

  await card.getByRole("button", { name: "Connect again" }).click();
  await expect(card.getByRole("button", { name: "Disconnect…" })).toBeVisible();
  await expect(card).toBeFocused();
  await expect(card).not.toContainText("NPM_TOKEN");
});

test("an invitation outlasts the admin's look at it, and leads its owner to the page that they asked for", async ({
  browser,
}) => {
  const people = page.getByRole("region", { name: "People" });
  await people.getByLabel("Person’s name").fill("José Doe");
  await people.getByLabel("Role", { exact: true }).selectOption("approver");
  await press("Create login link");
  const row = people.getByRole("listitem").filter({ hasText: "José Doe" });
  await row.getByRole("button", { name: "New login link" }).click();
  const link = await row.locator("code").innerText();
  await inspect(page, "settings-link");

  await page.goto(link);
  await expect(page.getByRole("heading")).toHaveText("This login link is for José Doe");
  await inspect(page, "switch-person");
  await page.getByRole("link", { name: "Stay signed in" }).click();
  await expect(page.getByRole("banner")).toContainText(/admin\s*Admin/);

  const invitee = await (await browser.newContext({ baseURL: stack.dashboardUrl })).newPage();
  await invitee.goto("/#an-entry");
  await expect.poll(() => invitee.evaluate("document.cookie")).toContain("an-entry");
  await invitee.goto(link);
  await expect(invitee).toHaveURL("/#an-entry");
  await expect(invitee.getByRole("banner")).toContainText(/José Doe\s*Approver/);

  await invitee.goto((await stack.cli("login-link", "--data", data)).json.loginUrl);
  await press("Sign out and use the link", invitee);
  await expect(invitee.getByRole("banner")).toContainText(/admin\s*Admin/);
  await invitee.context().close();

  await page.goto("/settings");
  const remove = row.getByRole("button", { name: "Remove" });
  await remove.dblclick();
  await row.getByRole("button", { name: "Cancel" }).press("Escape");
  await expect(remove).toBeFocused();
  await remove.click();
  await remove.click();
  await expect(row).toBeHidden();
  await expect(people.getByRole("list")).toBeFocused();
});

test("a listed login signs in with GitHub in its role, another does not, and the audit page shows it all", async ({
  browser,
}) => {
  await press("By GitHub login");
  await page.getByLabel("GitHub login", { exact: true }).fill("@Reviewer");
  await press("Allow sign-in");
  await page.getByLabel("Role of Reviewer").selectOption("approver");
  await expect(page.getByRole("region", { name: "Health" })).toBeHidden();
  await inspect(page, "settings-team");

  const visitor = await (
    await browser.newContext({ baseURL: stack.dashboardUrl, reducedMotion: "reduce" })
  ).newPage();
  await visitor.goto("/plans?q=total");
  await visitor.getByRole("link", { name: "Sign in with GitHub" }).click();
  await press("Continue as outsider", visitor);
  await expect(alertOn(visitor)).toContainText("not on this server’s list");
  await inspect(visitor, "sign-in");
  await visitor.getByRole("link", { name: "Sign in with GitHub" }).click();
  await press("Continue as reviewer", visitor);
  await expect(visitor.getByRole("banner")).toContainText(/Reviewer\s*Approver/);
  await expect(visitor).toHaveURL("/plans?q=total");
  expect((await visitor.request.get("/api/trpc/audit?input={}")).status()).toBe(403);
  await press("Sign out", visitor);
  await expect(visitor).toHaveURL(/\/signed-out/);
  await visitor.context().close();

  await stack.cli("rebuild");
  await page.getByRole("link", { name: "Audit" }).click();
  await expect(page.getByRole("main").getByRole("listitem")).toContainText([
    "Rebuilt the projections",
    "Signed out",
    "Signed in with GitHub, as reviewer",
    "Refused: this GitHub account is not listed",
    "Changed the role of Reviewer from operator to approver",
    "Connected GitHub as the new App",
    "Shadow mode turned off",
    `Set the secret NPM_TOKEN of ${SHOP}`,
    "Connected GitHub with a token of reviewer",
    "Made own the default runner",
    "Made codex the default runner",
    "Signed in with a login link",
  ]);
  await inspect(page, "audit");
});

test("sealing reaches the worker with no restart", async () => {
  await page.goto("/setup");
  await page.getByRole("radio", { name: /^Sealed/ }).click();
  await expect(page.getByText("Sealed, own could not reach a model")).toBeVisible();
  await expect
    .poll(async () => (await page.request.get("/api/trpc/audit?input={}")).text())
    .toContain("Sealed the network");
  const setup = `setup: ['git ls-remote http://unlisted.test']\n`;
  sim.commit(SHOP, { files: { ".checkweigh.yml": UNATTENDED + setup } });
  await on(SHOP).github("POST", `/repos/${SHOP}/issues`, { title: "Anything", labels: ["route:ready"] });
  await expect
    .poll(async () => (await stack.cli("inbox")).json, { timeout: 60_000 })
    .toEqual(
      expect.arrayContaining([
        expect.objectContaining({ summary: expect.stringContaining("refused it unlisted.test:80") }),
      ]),
    );
});

test("a cookie writes only from the dashboard, and a page runs only its own scripts", async () => {
  const write = (origin: string) =>
    page.request.post("/api/trpc/setup.pickRunner", { headers: { origin }, data: { name: "own" } });
  expect([(await write(sim.url)).status(), (await write(stack.dashboardUrl)).status()]).toEqual([401, 200]);
  const rebuild = await page.request.post("/api/v1/rebuild", { headers: { origin: sim.url }, data: {} });
  expect(rebuild.status()).toBe(401);

  expect(violations).toEqual([]);
  await page.evaluate(
    `document.body.insertAdjacentHTML("beforeend", "<img src='/none' onerror='window.ran = true'>")`,
  );
  await eventually(() => violations).toEqual([expect.stringContaining("script-src")]);
  expect(await page.evaluate("window.ran")).toBeUndefined();
});

test("the banner tells of a bad webhook signature, and of a database that is away", async () => {
  await fetch(`${stack.dashboardUrl}/api/github/webhook`, {
    method: "POST",
    headers: { "x-github-event": "issues" },
  });
  await page.clock.install();
  await page.goto("/audit");
  const banner = page.getByRole("region", { name: "Health" });
  await expect(banner).toContainText("Webhooks arrive with a bad signature.");

  await page.route("**/api/trpc/**", (route) => route.fulfill({ status: 500, json: {} }));
  await page.route("**/api/health?only=connections", (route) =>
    route.fulfill({ status: 503, json: { ok: false } }),
  );
  await page.clock.fastForward(10_000);
  await expect(banner).toContainText("The database does not answer.");
});

test("no secret is in the logs, the transcripts, the events or Temporal's history", async () => {
  const headers = { authorization: `Bearer ${stack.apiToken}` };
  const exported = await (await fetch(`${stack.dashboardUrl}/api/v1/export`, { headers })).text();
  await stack.stop();
  // The data folder holds the logs, the git mirrors, and the files of both Postgres and Temporal.
  const files = readdirSync(data, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(data, name), { throwIfNoEntry: false })?.isFile())
    .map((name) => ({ name, bytes: readFileSync(join(data, name)) }));
  const holding = (text: string) =>
    [...files, { name: "export", bytes: Buffer.from(exported) }]
      .filter(({ bytes }) => bytes.includes(text))
      .map(({ name }) => name);

  expect(holding(`issue:${SHOP}:1`)).toEqual(
    expect.arrayContaining(["export", expect.stringMatching(/temporal/)]),
  );
  expect(holding("npm token: ***")).toContainEqual(expect.stringMatching(/postgres/));
  const keyLine = sim.app().privateKey.split("\n")[5];
  const asBasic = Buffer.from(`x-access-token:${token}`).toString("base64");
  const link = new URL(stack.loginUrl).searchParams.get("token") ?? "";
  for (const secret of [token, asBasic, keyLine, `ghs_${sim.app().id}_`, NPM_TOKEN, stack.apiToken, link])
    expect(holding(secret), secret).toEqual([]);
});
