import { rmSync } from "node:fs";
import { join } from "node:path";
import { readSettings } from "@checkweigh/engine";
import { writePrivate, type Program, type Supervisor } from "@checkweigh/supervisor";
import { saveLogin } from "../saved-login";
import type { Address } from "./address";
import { adminLogin, instanceFile, type Instance } from "./admin";
import type { Environment } from "./environment";
import { layout } from "./layout";
import type { Lifetime } from "./lifetime";
import type { Services } from "./services";

export interface Running {
  dashboardUrl: string;
  loginUrl: string;
  apiToken: string;
  temporalUiUrl: string | null;
  /** Null for a service that runs elsewhere. */
  pids: Record<"worker" | "web" | "temporal" | "postgres", number | null>;
}

interface Stack {
  supervisor: Supervisor;
  lifetime: Lifetime;
  services: Services;
  address: Address;
}

/** Starts the worker and the web app, and signs an admin in. */
export async function startApps(
  { supervisor, lifetime, services, address }: Stack,
  given: Environment,
): Promise<Running> {
  const env = {
    CHECKWEIGH_URL: address.url,
    // With an arena for each thread, glibc holds about 100 MB more for the worker alone.
    MALLOC_ARENA_MAX: "2",
    ...given,
    ...services.env,
    NEXT_TELEMETRY_DISABLED: "1",
    DO_NOT_TRACK: "1",
  };
  const settings = readSettings(env);
  const dataDir = settings.CHECKWEIGH_DATA;
  const instance: Instance = {
    url: settings.CHECKWEIGH_URL,
    databaseUrl: settings.DATABASE_URL,
    secret: settings.CHECKWEIGH_SECRET,
  };
  const [worker, web, { loginUrl, apiToken }] = await Promise.all([
    supervisor.run(workerProgram(env)),
    supervisor.run(webProgram(env, address)),
    adminLogin(instance),
  ]);

  writePrivate(join(dataDir, instanceFile), JSON.stringify(instance));
  lifetime.defer(() => rmSync(join(dataDir, instanceFile), { force: true }));
  try {
    lifetime.defer(saveLogin({ url: address.url, token: apiToken, dataDir }));
  } catch (error) {
    console.error(
      `Client commands will need CHECKWEIGH_URL and CHECKWEIGH_TOKEN: ${(error as Error).message}`,
    );
  }
  return {
    dashboardUrl: instance.url,
    loginUrl,
    apiToken,
    temporalUiUrl: settings.TEMPORAL_UI_URL ?? null,
    pids: {
      worker: worker.pid(),
      web: web.pid(),
      temporal: services.temporal?.pid() ?? null,
      postgres: services.postgres?.pid() ?? null,
    },
  };
}

export function workerProgram(env: Environment): Program {
  return {
    name: "worker",
    command: process.execPath,
    args: [layout.worker],
    cwd: process.cwd(),
    env,
    ready: /worker ready/,
    stopMs: 8000,
  };
}

function webProgram(env: Environment, { host, port, url }: Address): Program {
  return {
    name: "web",
    command: process.execPath,
    args: [layout.web],
    env: { ...env, NODE_ENV: "production", HOSTNAME: host, PORT: String(port) },
    async ready() {
      const response = await fetch(`${url}/api/health?only=connections`, {
        signal: AbortSignal.timeout(10_000),
      });
      await response.arrayBuffer();
      return response.status === 200;
    },
    // An open dashboard's event stream keeps the server from ever closing by itself.
    stopMs: 1000,
  };
}
