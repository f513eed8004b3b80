import { expect, it } from "vitest";
import { Refused, Unavailable } from "../ports/failures";
import { LiveSettings } from "./live-settings";

const env = {
  DATABASE_URL: "x",
  TEMPORAL_ADDRESS: "x",
  CHECKWEIGH_DATA: "x",
  CHECKWEIGH_URL: "http://127.0.0.1",
  CHECKWEIGH_SECRET: "0".repeat(32),
};
const github = {
  apiUrl: "https://api.github.com",
  credential: { GITHUB_APP_ID: "1", GITHUB_APP_PRIVATE_KEY: "key" },
  app: { GITHUB_WEBHOOK_SECRET: "hook", GITHUB_CLIENT_ID: "id", GITHUB_CLIENT_SECRET: "secret" },
};

async function savedStore() {
  const rows = {};
  const store = {
    servedForge: async () => null,
    secrets: async () => rows,
    setSecret: async (_, name, value) => void (rows[name] = value),
  };
  await new LiveSettings(env, store).save({ github });
  await new LiveSettings(env, store).save({ runner: "codex" });
  return store;
}

it("shows one process what another saved, in the object that it already holds", async () => {
  const store = await savedStore();
  const worker = new LiveSettings({ ...env, GITHUB_TOKEN: "" }, store);
  const held = worker.current;
  expect(held.credential).toBeNull();
  expect(await worker.oauthClient()).toEqual({ id: "id", secret: "secret" });
  expect(held).toMatchObject({
    credential: { kind: "app" },
    CHECKWEIGH_RUNNER: "codex",
    GITHUB_WEBHOOK_SECRET: "hook",
  });

  await new LiveSettings(env, store).save({
    github: { ...github, credential: { GITHUB_TOKEN: "t" }, app: {} },
  });
  expect(await worker.oauthClient()).toBeNull();
  expect([held.credential, held.GITHUB_WEBHOOK_SECRET]).toEqual([{ kind: "token", token: "t" }, undefined]);
});

it("lets the environment win, a token over a saved App too", async () => {
  const given = { ...env, GITHUB_TOKEN: "given", CHECKWEIGH_RUNNER: "pi", GITHUB_WEBHOOK_SECRET: "given" };
  expect(await new LiveSettings(given, await savedStore()).refresh()).toMatchObject({
    credential: { kind: "token", token: "given" },
    CHECKWEIGH_RUNNER: "pi",
    GITHUB_WEBHOOK_SECRET: "given",
  });
});

it("uses nothing from one GitHub with another, nor a runner that is no longer defined", async () => {
  const live = new LiveSettings({ ...env, GITHUB_API_URL: "https://git.example/api/v3" }, await savedStore());
  await live.save({ runner: "removed" });
  expect(live.current).toMatchObject({ credential: null, CHECKWEIGH_RUNNER: "claude" });
  expect(await live.oauthClient()).toBeNull();
});

it("keeps the last settings through an outage, and has none under another key", async () => {
  const store = await savedStore();
  const live = new LiveSettings(env, store);
  await live.refresh();
  store.secrets = () => Promise.reject(new Unavailable("away"));
  expect((await live.refresh()).credential).toMatchObject({ kind: "app" });
  await expect(live.save({ runner: "pi" })).rejects.toThrow("away");
  store.secrets = () => Promise.reject(new Refused("does not open"));
  expect([(await live.refresh()).credential, live.isLocked]).toEqual([null, true]);
});
