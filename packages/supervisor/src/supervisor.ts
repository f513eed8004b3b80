import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { acquireLock } from "./folder/lock";
import { startPostgres, type Postgres } from "./postgres/start";
import type { Program } from "./process/launch";
import { endLeftovers } from "./process/leftovers";
import { openLog } from "./process/log-file";
import { supervise, type Child, type Supervision } from "./process/supervise";
import { startTemporal, type Temporal } from "./temporal/start";

/** Each method resolves once its child is ready, and keeps that child running until `stop`. */
export interface Supervisor {
  postgres(): Promise<Postgres>;
  temporal(namespace?: string): Promise<Temporal>;
  run(program: Program): Promise<Child>;
  /** Ends the programs, then the services that they use, and unlocks the folder. Starts under way give up. */
  stop(): Promise<void>;
}

/** Locks a data folder, and ends whatever an earlier start left running from it. */
export async function openSupervisor({ dir, report, signal }: Supervision): Promise<Supervisor> {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  const lock = await acquireLock(join(dir, "lock"), 1000, signal);
  if (!lock.held) {
    throw new Error(
      `Checkweigh already runs from ${dir}, as process ${lock.holder}. Stop it, or pass another --data.`,
    );
  }
  await endLeftovers(dir);

  const log = openLog(join(dir, "logs", "supervisor.log"));
  const stopping = new AbortController();
  const supervision: Supervision = {
    dir,
    signal: AbortSignal.any([stopping.signal, ...(signal ? [signal] : [])]),
    report(line) {
      log(`${new Date().toISOString()} ${line}\n`);
      report?.(line);
    },
  };
  const services: Promise<Child>[] = [];
  const programs: Promise<Child>[] = [];

  function track<T extends Child>(group: Promise<Child>[], starting: Promise<T>): Promise<T> {
    group.push(starting);
    return starting;
  }

  return {
    postgres: () => track(services, startPostgres(supervision)),
    temporal: (namespace) => track(services, startTemporal({ ...supervision, namespace })),
    run: (program) => track(programs, supervise(program, supervision)),
    async stop() {
      stopping.abort();
      for (const group of [programs, services]) {
        await Promise.allSettled(group.map(async (child) => (await child).stop()));
      }
      lock.release();
    },
  };
}
