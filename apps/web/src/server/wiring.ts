import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { createAuth, createMetricsHandler, createTrpcHandler, createV1, type Auth } from "@checkweigh/api";
import { createDesk, readSettings, type Settings } from "@checkweigh/engine";
import { createGitHub } from "@checkweigh/github";
import { createStore } from "@checkweigh/store";
import { createWorkspace } from "@checkweigh/workspace";
import { pino } from "pino";
import { createHealthHandler } from "./health";
import { createWebhookHandler } from "./webhook";

type Handler = (request: Request) => Promise<Response>;

interface Wiring {
  settings: Settings;
  auth: Auth;
  trpc: Handler;
  v1: Handler;
  webhook: Handler;
  health: Handler;
  metrics: Handler;
}

// Next may load a module once for each route, and they must share one pool of connections.
const shared = globalThis as { checkweighWiring?: Wiring };

/** Made at the first request, so that the build needs no settings. */
export function wiring(): Wiring {
  return (shared.checkweighWiring ??= wire(readSettings(process.env)));
}

function wire(settings: Settings): Wiring {
  const log = pino({ name: "web" });
  const store = createStore({ url: settings.DATABASE_URL, secret: settings.CHECKWEIGH_SECRET });
  const github = createGitHub({
    apiUrl: settings.GITHUB_API_URL,
    credential: settings.credential,
    pacing: settings.CHECKWEIGH_PACING,
  });
  const workspace = createWorkspace({
    root: `${settings.CHECKWEIGH_DATA}/workspace`,
    diskLimitBytes: settings.CHECKWEIGH_DISK_GB * 1024 ** 3,
    author: { name: settings.CHECKWEIGH_COMMIT_NAME, email: settings.CHECKWEIGH_COMMIT_EMAIL },
    // Only the worker commits.
    signingKey: null,
  });
  const clock = { now: () => new Date().toISOString(), sleep: (ms: number) => sleep(ms) };
  const ids = { next: () => randomBytes(8).toString("hex") };
  const desk = createDesk({ store, github, workspace, clock, ids, settings });
  const auth = createAuth({ store, url: settings.CHECKWEIGH_URL, secret: settings.CHECKWEIGH_SECRET });
  return {
    settings,
    auth,
    trpc: createTrpcHandler({ store, desk, auth, settings }, (err, procedure) =>
      log.error({ err, procedure }),
    ),
    v1: createV1({ store, desk, authenticate: auth.authenticate }),
    webhook: createWebhookHandler(desk, settings.GITHUB_WEBHOOK_SECRET),
    health: createHealthHandler(store),
    metrics: createMetricsHandler(store, auth.authenticate),
  };
}
