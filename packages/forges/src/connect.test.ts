import { expect, it } from "vitest";
import { ADAPTERS } from "./adapters";
import { connectForge } from "./connect";

const env = {
  DATABASE_URL: "postgres://127.0.0.1/none",
  TEMPORAL_ADDRESS: "127.0.0.1:1",
  CHECKWEIGH_DATA: "data",
  CHECKWEIGH_URL: "http://127.0.0.1:2",
  CHECKWEIGH_SECRET: "s".repeat(32),
  GITHUB_TOKEN: "for GitHub",
};
const store = { secrets: async () => ({ SETUP: JSON.stringify({ runner: "codex" }) }) };

const anvil = {
  isChosenBy: ({ ANVIL_TOKEN }) => Boolean(ANVIL_TOKEN),
  credentialIn: ({ ANVIL_TOKEN }) => ({ kind: "token", token: ANVIL_TOKEN }),
  connect: (_, { ANVIL_URL }) => ({ setup: { webUrl: ANVIL_URL } }),
};

it("serves GitHub unless the variables choose another forge", () => {
  const { setup, live } = connectForge(env, store, [anvil, ...ADAPTERS]);
  expect(setup.webUrl).toBe("https://github.com");
  expect(live.current.credential).toEqual({ kind: "token", token: "for GitHub" });
});

it("gives another forge its own credential and never GitHub's, also after saved settings are read", async () => {
  const variables = { ...env, ANVIL_URL: "http://127.0.0.1:3", ANVIL_TOKEN: "for Anvil" };
  const { setup, live } = connectForge(variables, store, [anvil, ...ADAPTERS]);
  expect(setup.webUrl).toBe("http://127.0.0.1:3");
  expect(live.current.credential.token).toBe("for Anvil");
  expect(await live.refresh()).toMatchObject({
    CHECKWEIGH_RUNNER: "codex",
    credential: { token: "for Anvil" },
  });
});
