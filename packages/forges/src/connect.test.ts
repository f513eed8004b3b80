import { expect, it } from "vitest";
import { connectForge } from "./connect";

const env = {
  DATABASE_URL: "postgres://127.0.0.1/none",
  TEMPORAL_ADDRESS: "127.0.0.1:1",
  CHECKWEIGH_DATA: "data",
  CHECKWEIGH_URL: "http://127.0.0.1:2",
  CHECKWEIGH_SECRET: "s".repeat(32),
};

it("turns every part to the forge that set-up chooses, in the objects that it has handed out", async () => {
  let served = null;
  const { live, forge, setup, signIn, webhooks } = connectForge(env, {
    secrets: async () => ({}),
    servedForge: async () => served,
  });
  const seen = () => [
    setup.webUrl,
    new URL(signIn.authorizeUrl({ id: "id" }, {})).origin,
    webhooks.eventHeader,
    forge.capabilities.writeLimits.length,
  ];
  expect(seen()).toEqual(["https://github.com", "https://github.com", "x-github-event", 2]);

  served = { kind: "gitea", url: "http://127.0.0.1:3", isFromBrowser: true };
  await live.refresh();
  expect(seen()).toEqual([served.url, served.url, "x-gitea-event", 0]);
});
