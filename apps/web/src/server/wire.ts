import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { createAuth, createMetricsHandler, createTrpcHandler, createV1 } from "@checkweigh/api";
import { createOperations, createSetup, findTroubles, readSettings, watchWorkers } from "@checkweigh/engine";
import { connectForge, createGiteaSetup } from "@checkweigh/forges";
import { readinessOf, sealingObstacle } from "@checkweigh/runners";
import { createStore } from "@checkweigh/store";
import { createWorkspace, readDiskTrouble } from "@checkweigh/workspace";
import { pino } from "pino";
import { createHealthHandler } from "./health";
import { createWebhooks } from "./webhook";
import type { Handler, Wiring } from "./wiring";

const WATCH_MS = 10_000;

export function wire(env: NodeJS.ProcessEnv): Wiring {
  // By default V8 lets the heap grow to four times what is live.
  setFlagsFromString("--heap-growing-percent=50");
  const log = pino({ name: "web" });
  const { DATABASE_URL, CHECKWEIGH_URL: url, CHECKWEIGH_SECRET: secret } = readSettings(env);
  const store = createStore({ url: DATABASE_URL, secret });
  const { live, forge, ...connection } = connectForge(env, store);
  const settings = live.current;
  const workspace = createWorkspace({
    root: `${settings.CHECKWEIGH_DATA}/workspace`,
    diskLimitBytes: settings.CHECKWEIGH_DISK_GB * 1024 ** 3,
    // Only the worker commits.
    signingKey: null,
  });
  const clock = { now: () => new Date().toISOString(), sleep: (ms: number) => sleep(ms) };
  const ids = { next: () => randomBytes(8).toString("hex") };
  const engine = { store, forge, workspace, clock, ids, settings };
  const operations = createOperations(engine);
  const setup = createSetup({
    engine,
    live,
    forge: connection.setup,
    giteaAt: createGiteaSetup,
    readinessOf: (runner) => readinessOf(runner, env),
    sealingObstacle: sealingObstacle(settings.CHECKWEIGH_SANDBOX, env),
  });
  const webhooks = createWebhooks(operations, connection.webhooks);
  const readDisk = () => readDiskTrouble(settings.CHECKWEIGH_DATA);
  const troubles = async () =>
    findTroubles(engine, {
      isLocked: live.isLocked,
      forge: live.chosenForge?.kind ?? null,
      badSignatureAt: webhooks.badSignatureAt(),
      disk: await readDisk(),
    });
  setInterval(
    () => void watchWorkers(engine).catch((err: unknown) => log.warn({ err }, "could not look for workers")),
    WATCH_MS,
  ).unref();
  const auth = createAuth({
    store,
    url,
    secret,
    forge: { kind: () => settings.forge, signIn: connection.signIn, client: () => live.oauthClient() },
    needsSetup: async () => !(await live.refresh()).credential || (await store.repos()).length === 0,
  });
  // Another web process may have saved new settings.
  const fresh =
    (handler: Handler): Handler =>
    async (request) => {
      if (!live.isFixed) await live.refresh();
      return handler(request);
    };
  return {
    settings,
    async forge() {
      if (!live.isFixed) await live.refresh();
      return live.chosenForge?.kind ?? null;
    },
    auth,
    trpc: fresh(
      createTrpcHandler({ store, operations, setup, troubles, auth, settings }, (err, procedure) =>
        log.error({ err, procedure }),
      ),
    ),
    v1: fresh(createV1({ store, operations, setup, audit: store.audit, authenticate: auth.authenticate })),
    webhook: fresh(webhooks.handle),
    health: createHealthHandler(engine, readDisk, (err) => log.warn({ err }, "the health check failed")),
    metrics: createMetricsHandler(store, auth.authenticate),
  };
}
