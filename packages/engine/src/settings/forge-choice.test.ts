import { expect, it, vi } from "vitest";
import { Refused } from "../ports/failures";
import { createSetup } from "../setup/setup";
import { LiveSettings } from "./live-settings";

const HOME = "https://git.example/forge";
const OTHER = "https://other.example";
const LYING_AROUND = { GITHUB_TOKEN: "for GitHub", GITEA_TOKEN: "for Gitea" };
const admin = { name: "admin", role: "admin" };

/** One database, and a way to start processes on it. */
function database(served = null) {
  const rows = {};
  const store = {
    secrets: async () => rows,
    setSecret: async (_, name, value) => void (rows[name] = value),
    servedForge: async () => served,
    rememberForge: async (forge) => void (served ??= forge),
    repos: async () => [],
    audit: vi.fn(),
  };
  const required = { DATABASE_URL: "x", TEMPORAL_ADDRESS: "x", CHECKWEIGH_DATA: "x" };
  async function start(env = {}) {
    const all = {
      ...required,
      CHECKWEIGH_URL: "http://127.0.0.1",
      CHECKWEIGH_SECRET: "0".repeat(32),
      ...env,
    };
    const live = new LiveSettings(all, store);
    const account = vi.fn(async () => ({ login: "bot" }));
    await live.claimForge();
    const setup = createSetup({ engine: { store }, live, forge: { account }, giteaAt: () => ({ account }) });
    return { live, settings: live.current, setup, account };
  }
  return { store, start };
}

it("takes no token for a choice of forge, and gives each forge only its own", async () => {
  const half = { GITEA_CLIENT_ID: "with no secret" };
  expect((await database().start({ ...LYING_AROUND, ...half })).settings).toMatchObject({
    forge: "github",
    credential: { token: "for GitHub" },
  });
  expect((await database().start({ GITEA_TOKEN: "for Gitea" })).settings).toMatchObject({
    forge: "github",
    credential: null,
  });
  const github = { GITHUB_TOKEN: "for GitHub", GITHUB_CLIENT_ID: "id", GITHUB_CLIENT_SECRET: "secret" };
  expect((await database().start({ ...github, GITEA_URL: HOME })).settings).toMatchObject({
    credential: null,
    oauthClient: null,
  });
});

it("remembers a Gitea and its address, however that is spelled", async () => {
  const { start } = database();
  await start({ ...LYING_AROUND, GITEA_URL: "https://GIT.example:443/forge/api/v1/" });
  for (const env of [LYING_AROUND, { ...LYING_AROUND, GITEA_URL: `${HOME}/` }])
    expect((await start(env)).settings).toMatchObject({
      forge: "gitea",
      GITEA_URL: HOME,
      credential: { token: "for Gitea" },
    });
  expect((await start({ GITHUB_TOKEN: "for GitHub" })).settings.credential).toBeNull();
});

it.each([
  [
    { GITEA_URL: HOME },
    { GITEA_URL: OTHER },
    `belongs to Gitea at ${HOME}, so it cannot serve Gitea at ${OTHER}`,
  ],
  [{ GITEA_URL: HOME }, { GITHUB_API_URL: OTHER }, "cannot serve GitHub. Leave out --github-url"],
  [{}, { GITEA_URL: HOME }, "belongs to GitHub, so it cannot serve Gitea"],
])(
  "after a start with %j, refuses one with %j, also under another secret",
  async (first, second, message) => {
    const { start, store } = database();
    await start({ ...LYING_AROUND, ...first });
    const before = await store.servedForge();
    store.secrets = () => Promise.reject(new Refused("does not open"));
    await expect(start({ ...LYING_AROUND, ...second })).rejects.toThrow(message);
    expect(await store.servedForge()).toBe(before);
  },
);

it("lets GitHub's address differ from start to start", async () => {
  const { start } = database();
  await start(LYING_AROUND);
  expect((await start({ ...LYING_AROUND, GITHUB_API_URL: OTHER })).settings.GITHUB_API_URL).toBe(OTHER);
});

it.each(["git.example", "ftp://git.example", "https://me:secret@git.example", "https://git.example/?a=1"])(
  "refuses the address %s, and does not repeat it",
  async (url) => {
    const { message } = await database()
      .start({ GITEA_URL: url })
      .catch((error) => error);
    expect(message).toMatch(/^GITEA_URL: must /);
    expect(message).not.toContain("secret");
  },
);

it("sends an address that was typed in the browser only what was typed with it", async () => {
  const { start, store } = database();
  const env = { GITEA_TOKEN: "for Gitea", GITEA_CLIENT_ID: "id", GITEA_CLIENT_SECRET: "secret" };
  const [web, worker] = [await start(env), await start(env)];
  await web.setup.connectGitea(admin, HOME, "typed");
  expect(await worker.live.refresh()).toMatchObject({
    GITEA_URL: HOME,
    GITEA_TOKEN: "typed",
    oauthClient: null,
  });

  store.secrets = () => Promise.reject(new Refused("does not open"));
  expect((await start(env)).settings.credential).toBeNull();
  expect((await start({ ...env, GITEA_URL: HOME })).settings.credential.token).toBe("for Gitea");
});

it("chooses nothing with a token that is refused, and then never another forge", async () => {
  const { setup, account, live } = await database().start();
  account.mockRejectedValueOnce(new Refused("No."));
  await expect(setup.connectGitea(admin, OTHER, "wrong")).rejects.toThrow("No.");
  expect(live.chosenForge).toBeNull();

  await setup.connectGitea(admin, HOME, "right");
  account.mockClear();
  for (const attempt of [
    () => setup.connectGitea(admin, OTHER, "right"),
    () => setup.useToken(admin, "for GitHub"),
    () => setup.appForm(null, "state"),
  ])
    await expect(attempt()).rejects.toThrow(`This server serves Gitea at ${HOME}`);
  expect(account).not.toHaveBeenCalled();
});

it("keeps the webhook and sign-in when the token is replaced", async () => {
  const { setup, settings } = await database().start({ GITEA_URL: HOME });
  await setup.connectGitea(admin, HOME, "first");
  await setup.setWebhookSecret(admin, "hook");
  await setup.setOAuthClient(admin, { id: "id", secret: "secret" });
  await setup.connectGitea(admin, HOME, "second");
  expect(settings).toMatchObject({
    GITEA_TOKEN: "second",
    GITEA_WEBHOOK_SECRET: "hook",
    oauthClient: { id: "id" },
  });
});

it("lists each writer once, audits each change, and leaves a list in the environment alone", async () => {
  const { start, store } = database();
  const env = { ...LYING_AROUND, GITEA_URL: HOME };
  const [web, worker] = [await start(env), await start(env)];
  for (const [login, isWriter] of [
    ["Ada", true],
    ["ada", true],
    ["bo", true],
    ["ADA", false],
  ])
    await web.setup.setWriter(admin, login, isWriter);
  expect((await worker.live.refresh()).CHECKWEIGH_WRITERS).toEqual(["bo"]);
  expect(store.audit.mock.calls.map(([{ text }]) => text)).toEqual([
    "Listed Ada as a writer",
    "Listed bo as a writer",
    "Took ADA off the list of writers",
  ]);

  const given = await start({ ...env, CHECKWEIGH_WRITERS: "@cy, di" });
  expect(given.settings.CHECKWEIGH_WRITERS).toEqual(["cy", "di"]);
  await expect(given.setup.setWriter(admin, "bo", true)).rejects.toThrow("CHECKWEIGH_WRITERS sets this");
});
