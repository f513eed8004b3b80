import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { allowedHosts } from "@checkweigh/domain";
import type { Engine, Maintenance, Queries, Settings } from "@checkweigh/engine";
import { connectForge } from "@checkweigh/forges";
import { createRunners } from "@checkweigh/runners";
import { createStore } from "@checkweigh/store";
import { createSpawner, createWorkspace } from "@checkweigh/workspace";

export interface Wired extends Engine {
  store: Engine["store"] & Queries & Pick<Maintenance, "rebuildOutdated"> & { close(): Promise<void> };
  runners: ReturnType<typeof createRunners>;
  /** Takes up what the dashboard's set-up has saved. */
  refreshSettings(): Promise<unknown>;
  /** Throws if the database is another forge's. */
  claimForge(): Promise<void>;
}

export function wire(settings: Settings, onFault: Engine["onFault"]): Wired {
  const data = settings.CHECKWEIGH_DATA;
  const signingKey = settings.CHECKWEIGH_SIGNING_KEY ?? null;
  const store = createStore({ url: settings.DATABASE_URL, secret: settings.CHECKWEIGH_SECRET });
  const { live, forge } = connectForge(process.env, store);
  const runners = createRunners({
    definitions: settings.runners,
    stateDir: join(data, "runners"),
    sandbox: settings.CHECKWEIGH_SANDBOX,
    // The set-up screen may change these two while the worker runs.
    get alwaysSeals() {
      return live.current.CHECKWEIGH_SEALED;
    },
    get defaultHosts() {
      return allowedHosts({ allow: live.current.CHECKWEIGH_DEFAULT_HOSTS });
    },
    privateHosts: settings.CHECKWEIGH_PRIVATE_HOSTS,
    mcpServers: settings.CHECKWEIGH_MCP_SERVERS,
    hiddenPaths: [data, ...(signingKey ? [signingKey] : [])],
    env: process.env,
  });
  return {
    settings: live.current,
    refreshSettings: async () => live.isFixed || live.refresh(),
    claimForge: () => live.claimForge(),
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
    runners: {
      ...runners,
      run: (...args) => live.refresh().then(() => runners.run(...args)),
      script: (...args) => live.refresh().then(() => runners.script(...args)),
    },
  };
}
