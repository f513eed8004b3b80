import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Engine, Queries, Settings } from "@checkweigh/engine";
import { connectForge } from "@checkweigh/forges";
import { createRunners } from "@checkweigh/runners";
import { createStore } from "@checkweigh/store";
import { createSpawner, createWorkspace } from "@checkweigh/workspace";

export interface Wired extends Engine {
  store: Engine["store"] & Queries & { close(): Promise<void> };
  runners: ReturnType<typeof createRunners>;
  /** Takes up what the dashboard's set-up has saved. */
  refreshSettings(): Promise<unknown>;
}

export function wire(settings: Settings, onFault: Engine["onFault"]): Wired {
  const data = settings.CHECKWEIGH_DATA;
  const signingKey = settings.CHECKWEIGH_SIGNING_KEY ?? null;
  const store = createStore({ url: settings.DATABASE_URL, secret: settings.CHECKWEIGH_SECRET });
  const { live, forge } = connectForge(process.env, store);
  return {
    settings: live.current,
    refreshSettings: async () => live.isFixed || live.refresh(),
    onFault,
    clock: { now: () => new Date().toISOString(), sleep },
    ids: { next: () => randomBytes(6).toString("hex") },
    store,
    forge,
    workspace: createWorkspace({
      root: join(data, "workspace"),
      signingKey,
      diskLimitBytes: settings.CHECKWEIGH_DISK_GB * 2 ** 30,
      spawner: createSpawner(fileURLToPath(new URL("spawner.js", import.meta.url))),
    }),
    runners: createRunners({
      definitions: settings.runners,
      stateDir: join(data, "runners"),
      sandbox: settings.CHECKWEIGH_SANDBOX,
      alwaysSeals: settings.CHECKWEIGH_SEALED,
      privateHosts: settings.CHECKWEIGH_PRIVATE_HOSTS,
      hiddenPaths: [data, ...(signingKey ? [signingKey] : [])],
      env: process.env,
    }),
  };
}
