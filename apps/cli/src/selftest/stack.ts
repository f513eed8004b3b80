import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Engine } from "@checkweigh/engine";
import type { Run } from "@checkweigh/selftest";
import { createStore } from "@checkweigh/store";
import { openSupervisor } from "@checkweigh/supervisor";
import { workerProgram } from "../stack/apps";
import { checkSettings, suppliedLater, type Environment } from "../stack/environment";
import { startServices } from "../stack/services";

interface Parts extends Pick<Engine, "forge" | "workspace"> {
  dir: string;
  env: Environment;
  /** Gives up on a service that is starting. */
  signal: AbortSignal;
  report(line: string): void;
}

/** Runs Postgres and Temporal from `dir` while `work` lasts. It needs no dashboard, so none is started. */
export async function withStack<Result>(
  { dir, env: given, forge, workspace, signal, report }: Parts,
  work: (stack: Pick<Run, "engine" | "store" | "startWorker">) => Promise<Result>,
): Promise<Result> {
  const supervisor = await openSupervisor({ dir, signal, report });
  try {
    const env = { ...suppliedLater, ...given, ...(await startServices(supervisor, dir, given)).env };
    const settings = checkSettings(env);
    const store = createStore({ url: settings.DATABASE_URL, secret: settings.CHECKWEIGH_SECRET });
    const clock = { now: () => new Date().toISOString(), sleep };
    const engine = { store, forge, workspace, settings, clock, ids: { next: randomUUID } };
    const startWorker = () => supervisor.run(workerProgram(env));
    return await work({ engine, store, startWorker }).finally(() => store.close());
  } finally {
    await supervisor.stop();
  }
}
