import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { PASSWORD, startGitea, withoutGitea, type GiteaUser, type RealGitea } from "../gitea/server";
import { startDirector, type Director } from "./agent/director";
import { inspect } from "./browser";
import { temporaryFolder } from "./project/checkout";
import { eventually } from "./project/issues";
import { startCheckweigh, test, type Json, type Stack } from "./stack";

const SHOP = "acme/shop";
const HOOK_SECRET = "a-webhook-secret-7d20c4";
const data = temporaryFolder();
let gitea: RealGitea, director: Director, stack: Stack, page: Page, ada: GiteaUser, token: string;

test.skip(withoutGitea !== null, withoutGitea ?? "");
test.describe.configure({ mode: "serial" });
test.beforeAll(async ({ browser }) => {
  director = await startDirector();
  [gitea, stack] = await Promise.all([
    startGitea(),
    startCheckweigh(["--data", data, "--runner-command", director.command], {
      GITEA_TOKEN: "given-for-another-program",
      // So only a webhook can start an issue.
      CHECKWEIGH_POLL_SECONDS: "3600",
      CHECKWEIGH_LAG_SECONDS: "2",
    }),
  ]);
  ada = await gitea.addUser("ada.l");
  await gitea.addUser("bot");
  await gitea.addOrganization("acme", { write: ["ada.l", "bot"] });
  await gitea.addRepository(SHOP);
  await gitea.addRepository("ada.l/notes", { isPrivate: true, readers: ["bot"] });
  await gitea.commit(ada, SHOP, "main", { ".checkweigh.yml": 'tests: ["true"]\nproof: false\n' });
  await ada.api("POST", `/repos/${SHOP}/labels`, { name: "route:review", color: "#000000" });
  token = await gitea.addToken("bot");
  page = await (await browser.newContext({ baseURL: stack.dashboardUrl, reducedMotion: "reduce" })).newPage();
});
test.afterAll(async () => {
  await page?.context().close();
  await Promise.all([stack?.stop(), gitea?.close()]);
  director?.close();
});

const press = (name: string, where = page) => where.getByRole("button", { name, exact: true }).click();
const fill = (label: string, text: string) => page.getByLabel(label, { exact: true }).fill(text);
const alert = () => page.getByRole("main").getByRole("alert");
const extra = (title: string) => page.locator("summary", { hasText: title });

async function doctorOnWriters(): Promise<Json> {
  const { checks } = (await stack.cli("doctor", "--data", data)).json;
  expect(JSON.stringify(checks)).not.toContain("GitHub");
  expect(checks).toContainEqual(expect.objectContaining({ part: `${SHOP} policy`, status: "ok" }));
  return checks.find(({ part }: Json) => part === `${SHOP} writers`);
}

test("the wizard connects Gitea, and says what is wrong with an address, a token or a repository", async () => {
  await page.goto(stack.loginUrl);
  await expect(page).toHaveURL("/setup");
  await press("Gitea");
  for (const [address, given, complaint] of [
    ["git.example.com", token, "must be the server's root"],
    [`${gitea.url}/acme/shop`, token, "has no Gitea API"],
    [gitea.url, "mistyped", "Gitea rejected the token"],
    [gitea.url, await gitea.addToken("bot", ["write:repository", "read:user"]), "It needs the scopes"],
  ]) {
    await fill("Address", address);
    await fill("Token", given);
    await press("Save token");
    await expect(alert()).toContainText(complaint);
  }
  await inspect(page, "gitea-choice");
  await fill("Token", token);
  await press("Save token");
  await expect(page.getByText("Connected as bot")).toBeVisible();

  await expect(page.locator("label", { hasText: "ada.l/notes" })).toContainText("No write access");
  await page.getByRole("checkbox", { name: SHOP }).check();
  await press("Connect repository");
  await expect(page.getByRole("region", { name: "Ready" })).toContainText("first list its writers");
  const labels: Json[] = await ada.api("GET", `/repos/${SHOP}/labels`);
  expect(labels.map(({ name }) => name).sort()).toEqual(["route:human-only", "route:ready", "route:review"]);
});

test("doctor warns until Settings lists a writer", async () => {
  expect(await doctorOnWriters()).toMatchObject({
    status: "warning",
    detail: expect.stringContaining("no writer is listed"),
  });
  await page.getByRole("link", { name: "Add your team" }).click();
  for (const login of ["@ada.l", "left"]) {
    await fill("Writer’s login", login);
    await press("Add writer");
    await expect(page.getByLabel("Writer’s login")).toHaveValue("");
  }
  await press("Remove left");
  await expect(page.getByRole("button", { name: "Remove left" })).toHaveCount(0);
  await press("By Gitea login");
  await fill("Gitea login", "ada.l");
  await press("Give role");
  await expect(page.getByLabel("Role of ada.l")).toBeVisible();
  await inspect(page, "gitea-settings");
  expect(await doctorOnWriters()).toMatchObject({
    status: "ok",
    detail: expect.stringMatching(/count: ada\.l\.$/),
  });
});

test("a webhook starts the writer's issue, and the inbox links to its pull request", async () => {
  await page.goto("/setup");
  await extra("Webhook").click();
  await fill("Webhook secret", HOOK_SECRET);
  await press("Save secret");
  await expect(extra("Webhook")).toContainText("Saved");
  const url = `${stack.dashboardUrl}/api/webhook`;
  const addHook = (content_type: string, secret: string) =>
    gitea.admin.api("POST", `/repos/${SHOP}/hooks`, {
      ...{ type: "gitea", active: true, config: { url, content_type, secret } },
      events: ["issues", "issue_comment", "pull_request", "push", "create", "delete", "status"],
    });

  const forged = await addHook("json", "another secret");
  await ada.api("POST", `/repos/${SHOP}/issues`, { title: "Add a total" });
  await eventually(async () => (await page.request.get("/api/trpc/health")).text()).toContain(
    "bad signature",
  );
  await gitea.admin.api("DELETE", `/repos/${SHOP}/hooks/${forged.id}`);

  await addHook("form", HOOK_SECRET);
  await ada.api("POST", `/repos/${SHOP}/issues/1/comments`, { body: "/lfg" });
  await eventually(async () => (await stack.cli("inbox")).json.length).toBe(1);
  await page.goto("/");
  await expect(page.getByRole("link", { name: "Pull request #2" })).toHaveAttribute(
    "href",
    `${gitea.url}/${SHOP}/pulls/2`,
  );
});

test("a listed person signs in with Gitea", async ({ browser }) => {
  const application = await gitea.admin.api("POST", "/user/applications/oauth2", {
    name: "Checkweigh",
    confidential_client: true,
    redirect_uris: [`${stack.dashboardUrl}/api/auth/callback/gitea`],
  });
  await page.goto("/setup");
  await extra("Sign-in").click();
  await fill("Client ID", application.client_id);
  await fill("Client secret", application.client_secret);
  await press("Save application");
  await expect(extra("Sign-in")).toContainText("Saved");
  await extra("Webhook").click();
  await inspect(page, "gitea-setup");

  const visitor = await (await browser.newContext({ baseURL: stack.dashboardUrl })).newPage();
  await visitor.goto("/api/auth/github");
  await expect(visitor).toHaveURL(/because=off/);
  await visitor.getByRole("link", { name: "Sign in with Gitea" }).click();
  await visitor.locator("#user_name").fill("ada.l");
  await visitor.locator("#password").fill(PASSWORD);
  await press("Sign In", visitor);
  await press("Authorize Application", visitor);
  await expect(visitor.getByRole("banner")).toContainText("ada.l");
  await visitor.context().close();

  await page.goto("/audit");
  for (const line of ["Signed in with Gitea, as ada.l", "Listed ada.l as a writer", "Took left off the list"])
    await expect(page.getByRole("main")).toContainText(line);
});

test("no screen, comment or prompt says GitHub", async () => {
  const lists = [
    "",
    "issues",
    "agents",
    "plans",
    "trains",
    "verifications",
    "insights",
    "audit",
    "settings",
    "setup",
  ];
  for (const path of [...lists, `issues/${SHOP}/1`]) {
    await page.goto(`/${path}`);
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
    expect(await page.locator("body").innerText(), path).not.toMatch(/github/i);
  }
  const comments = await ada.api("GET", `/repos/${SHOP}/issues/comments`);
  const prompts = JSON.stringify(director.runs(1, "implement").map(({ prompt }) => prompt));
  expect(prompts).toContain("no access to Gitea");
  expect(JSON.stringify(comments) + prompts).not.toContain("GitHub");
});

test("the data folder refuses another forge, and then starts on its own with no address", async () => {
  await stack.stop();
  const logs = readdirSync(join(data, "logs")).map((name) => readFileSync(join(data, "logs", name), "utf8"));
  for (const secret of [token, HOOK_SECRET]) expect(logs.join()).not.toContain(secret);

  const { checks } = (await stack.cli("doctor", "--data", data)).json;
  expect(checks).toContainEqual(
    expect.objectContaining({ part: "Gitea", detail: expect.stringContaining(gitea.url) }),
  );

  const env = { GITHUB_TOKEN: "given-for-github" };
  await expect(startCheckweigh(["--data", data, "--github-url", `${gitea.url}/api/v3`], env)).rejects.toThrow(
    /exit code 2[^]*belongs to Gitea at http:\S+, so it cannot serve GitHub/,
  );
  stack = await startCheckweigh(["--data", data, "--repo", SHOP, "--runner-command", director.command], env);
  expect(stack.githubUrl).toBe(`${gitea.url}/api/v1`);
  expect((await stack.cli("inbox")).json).toMatchObject([{ kind: "approval", issue: 1 }]);
});
