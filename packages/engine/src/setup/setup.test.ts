import { expect, it, vi } from "vitest";
import { LiveSettings } from "../settings/live-settings";
import { createSetup } from "./setup";

const admin = { name: "admin", role: "admin" };

function open({ env = {}, repos = [], worksSealed = true, sealingObstacle = null } = {}) {
  const rows = {};
  const store = {
    secrets: async () => rows,
    setSecret: async (_, name, value) => void (rows[name] = value),
    servedForge: async () => null,
    repos: async () => repos,
    audit: vi.fn(),
  };
  const required = { DATABASE_URL: "x", TEMPORAL_ADDRESS: "x", CHECKWEIGH_DATA: "x", GITHUB_TOKEN: "x" };
  const live = new LiveSettings(
    { ...required, CHECKWEIGH_URL: "http://127.0.0.1", CHECKWEIGH_SECRET: "0".repeat(32), ...env },
    store,
  );
  const setup = createSetup({
    engine: { store },
    live,
    forge: {},
    sealingObstacle,
    readinessOf: () => ({ worksSealed }),
  });
  // There is no forge here, and sealing is settled before one is asked.
  const connect = () => setup.connect(admin, "acme/shop", false).catch(() => undefined);
  return { setup, connect, settings: live.current };
}

it("seals a new server with its first repository, leaving it the package registries", async () => {
  const { setup, connect, settings } = open();
  expect([(await setup.state()).sealing.isOn, settings.CHECKWEIGH_SEALED]).toEqual([true, false]);
  await connect();
  expect(settings).toMatchObject({
    CHECKWEIGH_SEALED: true,
    CHECKWEIGH_DEFAULT_HOSTS: expect.arrayContaining(["npm", "pypi"]),
  });

  await setup.setSealing(admin, false);
  await connect();
  expect([(await setup.state()).sealing.isOn, settings.CHECKWEIGH_SEALED]).toEqual([false, false]);
});

it.each([
  { repos: [{}] },
  { worksSealed: false },
  { sealingObstacle: "No." },
  { env: { CHECKWEIGH_SEALED: "false" } },
])("leaves a server open with %j", async (server) => {
  const { setup, connect, settings } = open(server);
  expect((await setup.state()).sealing.isOn).toBe(false);
  await connect();
  expect(settings.CHECKWEIGH_SEALED).toBe(false);
});

it("cannot open what the environment seals, nor seal where that could not work", async () => {
  await expect(open({ env: { CHECKWEIGH_SEALED: "true" } }).setup.setSealing(admin, false)).rejects.toThrow(
    "CHECKWEIGH_SEALED sets this",
  );
  await expect(
    open({ sealingObstacle: "Sealing needs Linux." }).setup.setSealing(admin, true),
  ).rejects.toThrow("needs Linux");
});
