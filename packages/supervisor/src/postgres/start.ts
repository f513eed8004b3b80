import { closeSync } from "node:fs";
import { join } from "node:path";
import { bindError, keepPort } from "../folder/ports";
import { keepSecret } from "../folder/secret";
import { supervise, type Child, type Supervision } from "../process/supervise";
import { clusterVersion, createCluster, openHome, postgresEnv, reopenCluster, superuser } from "./cluster";
import { findPostgres } from "./find";

export interface PostgresOptions extends Supervision {
  port?: number;
  /** For tests: nothing is flushed to disk, and the server does not keep this process alive. */
  disposable?: boolean;
}

export interface Postgres extends Child {
  url: string;
}

/** Runs Postgres on loopback with its files in `dir`, which a later start resumes. */
export async function startPostgres(options: PostgresOptions): Promise<Postgres> {
  const { dir, disposable = false } = options;
  if (options.port && (await bindError(options.port))) {
    throw new Error(`Port ${options.port} is busy. Stop what uses it, or give Postgres another.`);
  }
  const major = clusterVersion(dir);
  const bin = await findPostgres({ ...options, major });
  const home = openHome(dir);
  const closeHome = (): void => home.files.splice(0).forEach((file) => closeSync(file));
  try {
    const password = keepSecret(join(dir, "postgres-password"));
    await (major ? reopenCluster(home) : createCluster(bin, home, password, !disposable));
    const port = options.port || (await keepPort(dir, "postgres"));
    const settings = [
      ...[`port=${port}`, "listen_addresses=127.0.0.1", "unix_socket_directories=", "max_connections=200"],
      ...(disposable ? ["fsync=off", "full_page_writes=off", "shared_buffers=32MB"] : []),
    ];
    const child = await supervise(
      {
        name: "postgres",
        command: join(bin, "postgres"),
        args: ["-D", join(home.inside, "cluster"), ...settings.flatMap((setting) => ["-c", setting])],
        env: postgresEnv,
        account: home.account,
        files: home.files,
        ready: /ready to accept connections/,
        // SIGTERM would wait for every client to leave.
        stopSignal: disposable ? "SIGQUIT" : "SIGINT",
        stopMs: 20_000,
        background: disposable,
      },
      options,
    );
    return {
      url: `postgresql://${superuser}:${password}@127.0.0.1:${port}/postgres`,
      pid: child.pid,
      stop: () => child.stop().finally(closeHome),
    };
  } catch (error) {
    closeHome();
    throw error;
  }
}
